LOOP_PLACE = "act"
BUILDS_ON = (11, 12)
BOOK_PAGE = "part-02-components/14-human-in-the-loop.md"
