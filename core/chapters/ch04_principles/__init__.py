LOOP_PLACE = None
BUILDS_ON = (1, 2)
BOOK_PAGE = "part-01-foundations/04-reliable-agent-engineering-principles.md"
