LOOP_PLACE = "remember"
BUILDS_ON = (6,)
BOOK_PAGE = "part-02-components/07-working-memory-and-long-term-memory.md"
