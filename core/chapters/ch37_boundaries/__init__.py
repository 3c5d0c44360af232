LOOP_PLACE = "remember"
BUILDS_ON = (7, 8, 13)
BOOK_PAGE = "part-06-design-and-evaluation/37-memory-and-skill-design-patterns.md"
