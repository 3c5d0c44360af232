LOOP_PLACE = "remember"
BUILDS_ON = (7, 15)
BOOK_PAGE = "part-03-intelligence-loop/16-reflection-and-learning.md"
