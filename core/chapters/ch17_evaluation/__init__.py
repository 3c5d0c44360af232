LOOP_PLACE = "check"
BUILDS_ON = (13, 14)
BOOK_PAGE = "part-03-intelligence-loop/17-evaluation-and-verifiable-results.md"
