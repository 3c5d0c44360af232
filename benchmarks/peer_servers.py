"""The lab and its peers: how each is started, and where its page has the card."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from .peer_environments import python_in
from .real_server import HOST, ROOT, START_SECONDS, RealServer, free_port

APPS = Path(__file__).parent / "peer_apps"
NO_TELEMETRY = {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class Product:
    name: str
    requirements: Path
    # What follows `python`. The port comes last.
    arguments: tuple[str, ...]
    page: str
    card: str


LAB = Product(
    "lab",
    ROOT / "requirements-runtime.txt",
    ("-m", "app.cli", "--no-browser", "--port"),
    page="/chapters/37",
    card="#decision",
)
GRADIO = Product(
    "Gradio",
    APPS / "gradio.txt",
    ("-m", "benchmarks.peer_apps.gradio_app"),
    page="/",
    card="#card",
)
STREAMLIT = Product(
    "Streamlit",
    APPS / "streamlit.txt",
    (
        *("-m", "streamlit", "run", str(APPS / "streamlit_app.py")),
        "--browser.gatherUsageStats=false",
        f"--server.address={HOST}",
        "--server.headless=true",
        # Its quickest way: no watching of files, and no collecting of garbage after each edit.
        "--server.fileWatcherType=none",
        "--runner.postScriptGC=false",
        "--server.port",
    ),
    page="/",
    card=".st-key-card",
)
PRODUCTS = (LAB, GRADIO, STREAMLIT)


@contextmanager
def serving(product: Product, environment: Path) -> Iterator[tuple[RealServer, float]]:
    """Yields the server once it has sent the page, and the seconds that this took."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="harness-lab-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "output.txt")
        # Never the user's own class data, nor their settings for a peer.
        settings = ("HARNESS_LAB_", "GRADIO_", "STREAMLIT_")
        own = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
        started = time.monotonic()
        with log.open("wb") as output:
            process = subprocess.Popen(
                [python_in(environment), *product.arguments, str(port)],
                cwd=ROOT,
                env={**own, **NO_TELEMETRY, "HARNESS_LAB_DATA": str(Path(folder, "data"))},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        server = RealServer(port, process, log)
        try:
            while not _sends(port, product.page):
                if process.poll() is not None or time.monotonic() > started + START_SECONDS:
                    raise click.ClickException(f"{product.name} did not start:\n{server.output()}")
                time.sleep(0.01)
            yield server, time.monotonic() - started
        finally:
            server.stop()


def _sends(port: int, page: str) -> bool:
    with closing(HTTPConnection(HOST, port, timeout=START_SECONDS)) as connection:
        try:
            connection.request("GET", page)
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
