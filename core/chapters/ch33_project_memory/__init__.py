LOOP_PLACE = None
BUILDS_ON = (3, 7, 13)
BOOK_PAGE = "part-05-case-studies/33-obsidian-project-memory-system.md"
