"""The lab, for a test to kill: its clock stands at `NOW`, and its judging never ends."""

import os
import threading

from app.classroom.logic import clock
from app.cli import main
from app.courses.homework import judging

if __name__ == "__main__":
    clock.now = lambda: int(os.environ["NOW"])
    judging.result_by_a_worker = lambda *_job: threading.Event().wait()
    main()
