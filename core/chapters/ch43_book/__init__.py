LOOP_PLACE = "check"
BUILDS_ON = (10, 14, 17)
BOOK_PAGE = "part-07-future/43-writing-a-technical-book-with-harness.md"
SHORT = True
