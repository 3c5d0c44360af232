LOOP_PLACE = None
BUILDS_ON = (10, 15, 17)
BOOK_PAGE = "part-07-future/47-agent-engineering-future-and-conclusion.md"
SHORT = True
