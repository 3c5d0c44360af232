LOOP_PLACE = None
BUILDS_ON = (1, 11, 17)
BOOK_PAGE = "part-05-case-studies/28-minimal-harness-from-scratch.md"
