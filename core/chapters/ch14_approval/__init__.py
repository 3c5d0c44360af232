STAGE = "act"
BUILDS_ON = (11, 12)
