LOOP_PLACE = None
BUILDS_ON = (17, 18, 39)
BOOK_PAGE = "part-06-design-and-evaluation/40-cost-latency-and-token-management.md"
