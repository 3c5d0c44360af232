LOOP_PLACE = "check"
BUILDS_ON = (11, 15, 17)
BOOK_PAGE = "part-04-engineering-practice/25-browser-automation-agent.md"
