LOOP_PLACE = "act"
BUILDS_ON = (10, 11, 15)
BOOK_PAGE = "part-03-intelligence-loop/18-retry-recovery-and-fault-tolerance.md"
