LOOP_PLACE = "read"
BUILDS_ON = (3, 5, 21)
BOOK_PAGE = "part-04-engineering-practice/22-agents-claude-and-repository-rules.md"
