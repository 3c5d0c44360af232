LOOP_PLACE = "check"
BUILDS_ON = ()
BOOK_PAGE = "part-01-foundations/01-prompt-to-harness.md"
