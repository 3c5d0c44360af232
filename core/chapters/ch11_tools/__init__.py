STAGE = "act"
BUILDS_ON = (8,)
