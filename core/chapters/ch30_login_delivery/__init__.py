LOOP_PLACE = None
BUILDS_ON = (17, 25, 29)
BOOK_PAGE = "part-05-case-studies/30-application-delivery-harness-flutter-login-to-test-report.md"
SHORT = True
