LOOP_PLACE = "remember"
BUILDS_ON = (6, 7, 10)
BOOK_PAGE = "part-03-intelligence-loop/19-context-compaction-and-long-running-tasks.md"
