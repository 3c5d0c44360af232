"""The signals that stop the server."""

import signal
import sys


def stop_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill`, and the closing of the terminal."""
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    # Under `nohup` the user wants the server to outlive the terminal.
    hangup = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hangup]
