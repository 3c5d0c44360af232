LOOP_PLACE = None
BUILDS_ON = (3, 5, 12)
BOOK_PAGE = "part-04-engineering-practice/21-claude-code-and-codex-project-harness.md"
SHORT = True
