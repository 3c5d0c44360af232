"""The lab and its peers: how each is started, and where its page has the card."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .page_inputs import page_path
from .peer_apps import form
from .peer_environments import python_in
from .real_server import HOST, ROOT, RealServer, real_server

APPS = Path(__file__).parent / "peer_apps"
NO_TELEMETRY = {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class Product:
    name: str
    requirements: Path
    # What follows `python`.
    arguments: tuple[str, ...]
    page: str
    card: str
    port_option: str = "--port"


LAB = Product(
    "lab",
    ROOT / "requirements-runtime.txt",
    ("-m", "app.cli", "--no-browser"),
    # The chapter itself opens on a challenge, and the peers on its first example.
    page=page_path(form.CHAPTER, form.EXAMPLE),
    # The rest of the card has the path, which names every code.
    card="#decision .codes",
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
    ),
    page="/",
    card=".st-key-card",
    port_option="--server.port",
)
PRODUCTS = (LAB, GRADIO, STREAMLIT)


@contextmanager
def serving(product: Product, environment: Path) -> Iterator[tuple[RealServer, float]]:
    """Yields the server once it has sent the page, and the seconds that this took."""
    started = time.monotonic()
    with real_server(
        command=[str(python_in(environment)), *product.arguments],
        port_option=product.port_option,
        page=product.page,
        env=NO_TELEMETRY,
        hidden_settings=("GRADIO_", "STREAMLIT_"),
    ) as server:
        yield server, time.monotonic() - started
