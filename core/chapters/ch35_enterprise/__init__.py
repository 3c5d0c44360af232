LOOP_PLACE = None
BUILDS_ON = (12, 14, 15)
BOOK_PAGE = "part-05-case-studies/35-enterprise-harness-architecture.md"
