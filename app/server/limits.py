"""What both servers allow."""

# More than one, so that a long export or a write to disk does not stop the rest. No more than a
# few, because they share one interpreter and one database.
APP_THREADS = 4
# An upload that sends nothing for this long is given up.
PATIENCE_SECONDS = 30.0
# A whole room may connect at one moment.
BACKLOG = 4096
# A room holds 2,000 phones, and a browser opens several connections. macOS allows no more.
DESCRIPTORS = 10_240
