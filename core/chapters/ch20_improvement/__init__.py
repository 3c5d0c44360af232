LOOP_PLACE = "remember"
BUILDS_ON = (14, 16, 17)
BOOK_PAGE = "part-03-intelligence-loop/20-self-improvement-boundaries-and-long-running-agents.md"
