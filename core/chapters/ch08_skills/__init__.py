STAGE = "plan"
BUILDS_ON = (5,)
