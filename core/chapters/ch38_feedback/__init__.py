LOOP_PLACE = "check"
BUILDS_ON = (14, 16, 17)
BOOK_PAGE = "part-06-design-and-evaluation/38-reflection-evaluation-and-approval-patterns.md"
