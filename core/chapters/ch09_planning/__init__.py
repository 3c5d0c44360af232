LOOP_PLACE = "plan"
BUILDS_ON = (3, 4)
BOOK_PAGE = "part-02-components/09-planning-and-task-decomposition.md"
