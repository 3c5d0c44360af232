LOOP_PLACE = "read"
BUILDS_ON = (5,)
BOOK_PAGE = "part-02-components/06-context-engineering.md"
