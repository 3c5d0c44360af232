LOOP_PLACE = "read"
BUILDS_ON = ()
BOOK_PAGE = "part-02-components/05-instructions-and-prompt.md"
