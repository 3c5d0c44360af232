LOOP_PLACE = "act"
BUILDS_ON = (1,)
BOOK_PAGE = "part-01-foundations/02-agent-harness-runtime.md"
