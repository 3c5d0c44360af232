STAGE = "act"
BUILDS_ON = (11,)
