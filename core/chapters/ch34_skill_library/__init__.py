LOOP_PLACE = None
BUILDS_ON = (8, 14, 17)
BOOK_PAGE = "part-05-case-studies/34-team-skill-library.md"
SHORT = True
