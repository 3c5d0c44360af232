LOOP_PLACE = None
BUILDS_ON = (11,)
BOOK_PAGE = "part-03-intelligence-loop/18-retry-recovery-and-fault-tolerance.md"
