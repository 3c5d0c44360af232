LOOP_PLACE = "read"
BUILDS_ON = (1,)
BOOK_PAGE = "part-01-foundations/03-repository-as-agent-context.md"
SHORT = True
