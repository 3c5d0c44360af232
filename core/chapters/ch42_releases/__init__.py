LOOP_PLACE = None
BUILDS_ON = (15, 17, 39)
BOOK_PAGE = "part-06-design-and-evaluation/42-harness-versioning-rollback-and-ab-testing.md"
