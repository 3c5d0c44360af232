LOOP_PLACE = "check"
BUILDS_ON = (2, 10, 11)
BOOK_PAGE = "part-03-intelligence-loop/15-observation-and-state-awareness.md"
