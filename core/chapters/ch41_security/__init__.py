LOOP_PLACE = "read"
BUILDS_ON = (5, 11, 12)
BOOK_PAGE = "part-06-design-and-evaluation/41-security-permissions-and-audit.md"
