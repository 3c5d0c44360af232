STAGE = "read"
BUILDS_ON = (6,)
