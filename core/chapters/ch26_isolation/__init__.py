LOOP_PLACE = "plan"
BUILDS_ON = (9, 10, 12)
BOOK_PAGE = "part-04-engineering-practice/26-multi-agent-collaboration-and-task-isolation.md"
