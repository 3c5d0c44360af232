LOOP_PLACE = None
BUILDS_ON = (16, 17, 31)
BOOK_PAGE = "part-05-case-studies/32-automated-failure-analysis-and-bug-fixing.md"
