LOOP_PLACE = None
BUILDS_ON = (11, 12, 17)
BOOK_PAGE = "part-06-design-and-evaluation/39-harness-testing-strategy-and-benchmark.md"
