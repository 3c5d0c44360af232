LOOP_PLACE = None
BUILDS_ON = (9, 10, 14)
BOOK_PAGE = "part-06-design-and-evaluation/36-harness-design-patterns.md"
SHORT = True
