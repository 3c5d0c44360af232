"""When a vote was sent. Of a student's votes the last one stands, whichever is handled last."""

import re
import time


def now() -> int:
    """In milliseconds. Pages are told it, so that a phone's own clock may be wrong."""
    return time.time_ns() // 1_000_000


def sent(claimed: str) -> int:
    """A script says when the student tapped. A plain form counts from now, as it is taken up."""
    return min(int(claimed), now()) if re.fullmatch("[0-9]{1,15}", claimed) else now()
