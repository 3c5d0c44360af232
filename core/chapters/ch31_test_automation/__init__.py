LOOP_PLACE = None
BUILDS_ON = (17, 25, 30)
BOOK_PAGE = "part-05-case-studies/31-test-automation-harness-pytest-and-playwright.md"
SHORT = True
