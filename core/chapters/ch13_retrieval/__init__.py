LOOP_PLACE = "read"
BUILDS_ON = (6,)
BOOK_PAGE = "part-02-components/13-knowledge-base-and-retrieval.md"
