LOOP_PLACE = "act"
BUILDS_ON = (11,)
BOOK_PAGE = "part-02-components/12-environment-sandbox-and-permissions.md"
