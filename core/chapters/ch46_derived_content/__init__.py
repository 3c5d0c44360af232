LOOP_PLACE = "check"
BUILDS_ON = (13, 14, 43)
BOOK_PAGE = "part-07-future/46-books-to-courses-blogs-and-knowledge-bases.md"
SHORT = True
