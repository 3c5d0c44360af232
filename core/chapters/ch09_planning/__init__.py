STAGE = "plan"
BUILDS_ON = ()
BOOK_PAGE = "part-02-components/09-planning-and-task-decomposition.md"
