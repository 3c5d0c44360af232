LOOP_PLACE = "remember"
BUILDS_ON = (3, 21, 26)
BOOK_PAGE = "part-07-future/45-codex-claude-code-handoff-and-long-term-context.md"
