LOOP_PLACE = "act"
BUILDS_ON = (8,)
BOOK_PAGE = "part-02-components/11-tool-use-and-tool-protocols.md"
