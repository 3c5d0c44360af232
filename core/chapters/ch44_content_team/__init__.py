LOOP_PLACE = None
BUILDS_ON = (14, 26, 43)
BOOK_PAGE = "part-07-future/44-ai-technical-book-factory-research-writing-and-review-agent.md"
