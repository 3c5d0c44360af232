LOOP_PLACE = "check"
BUILDS_ON = (14, 17, 26)
BOOK_PAGE = "part-04-engineering-practice/27-git-worktree-and-code-review.md"
