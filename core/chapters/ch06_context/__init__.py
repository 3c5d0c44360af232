STAGE = "read"
BUILDS_ON = (5,)
