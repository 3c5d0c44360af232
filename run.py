"""Start here: `python3 run.py`. It sets up `.venv` on first use; `python3 run.py --help` says more.

Even Python 2 can read this file, so that it can say what is wrong. The rest is in `launcher/`.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "Harness Lab needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + "; get one from https://www.python.org/downloads/ and try again."
        )

    from launcher import main

    sys.exit(main(sys.argv[1:]))
