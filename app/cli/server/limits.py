"""What both servers allow."""

# More than one, so that a long export or a write to disk does not stop the rest. No more than a
# few, because they share one interpreter and one database.
APP_THREADS = 4
# How long a busy thread, such as an export's, may keep the others waiting each time they need the
# interpreter. A vote needs it dozens of times, so Python's usual 5 ms would add up. Much less,
# and threads would interrupt each other in the middle of every page.
SWITCH_SECONDS = 0.002
# An upload that sends nothing for this long is given up.
PATIENCE_SECONDS = 30.0
# A whole room may connect at one moment.
BACKLOG = 4096
# A room holds 2,000 phones, and a browser opens several connections. macOS allows no more.
DESCRIPTORS = 10_240
