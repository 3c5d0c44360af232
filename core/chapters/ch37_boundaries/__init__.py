STAGE = "remember"
BUILDS_ON = (7, 8, 13)
