STAGE = "remember"
BUILDS_ON = (6,)
