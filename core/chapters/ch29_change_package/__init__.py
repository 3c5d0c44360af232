LOOP_PLACE = None
BUILDS_ON = (9, 27, 28)
BOOK_PAGE = "part-05-case-studies/29-ai-software-engineer-workflow.md"
