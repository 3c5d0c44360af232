LOOP_PLACE = "plan"
BUILDS_ON = (5,)
BOOK_PAGE = "part-02-components/08-skills-and-reusable-capabilities.md"
