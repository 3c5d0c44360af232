LOOP_PLACE = "act"
BUILDS_ON = (11, 12, 14)
BOOK_PAGE = "part-04-engineering-practice/24-mcp-and-external-tool-integration.md"
