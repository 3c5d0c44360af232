STAGE = "check"
BUILDS_ON = (13, 14)
