STAGE = "read"
BUILDS_ON = ()
