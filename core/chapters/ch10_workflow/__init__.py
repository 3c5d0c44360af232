LOOP_PLACE = "plan"
BUILDS_ON = (3, 4, 9)
BOOK_PAGE = "part-02-components/10-workflow-and-state-management.md"
