LOOP_PLACE = None
BUILDS_ON = (8, 10, 12)
BOOK_PAGE = "part-04-engineering-practice/23-skills-hooks-and-automation-workflows.md"
