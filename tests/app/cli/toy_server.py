"""The production server around a tiny app: `python -m tests.app.cli.toy_server --port N`."""

import os
import signal

import click
from flask import Flask, request

from app.cli import server
from app.web import workers
from app.web.transport.connections import release_connection
from tests.app.web.jobs import held

MAX_BYTES = 1_000_000


def create_toy():
    server.IDLE_SECONDS = int(os.environ.get("IDLE_SECONDS", 600))
    toy = Flask(__name__)
    toy.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    toy.add_url_rule("/healthz", "health", lambda: "ok")
    toy.add_url_rule("/echo", "echo", lambda: request.get_data(), methods=["POST"])
    toy.add_url_rule("/large", "large", lambda: (b"x" * 65_536 for _ in range(100)))
    toy.add_url_rule("/seen/<path:rest>", "seen", seen)
    toy.add_url_rule("/lab/seen/<path:rest>", "seen")
    toy.add_url_rule("/brief", "brief", lambda: release_connection() or "bye")
    toy.add_url_rule("/held", "held", lambda: workers.run(held, os.environ["RELEASE"]))
    toy.add_url_rule("/judge", "judge", lambda: workers.result_of(workers.start(str, "judged")))
    toy.register_error_handler(workers.Busy, lambda _error: ("busy", 503))
    return toy


def seen(rest):
    return {
        "path": rest,
        "query": request.args.to_dict(),
        "cookie": request.cookies.get("ours"),
        "from": request.remote_addr,
        "host": request.host,
    }


class StopsWhenFreed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)


def create_broken():
    raise RuntimeError("the app is broken")


@click.command()
@click.option("--port", type=int)
@click.option("--broken", is_flag=True)
@click.option("--descriptors", type=int)
@click.option("--proxy")
def main(port, broken, descriptors, proxy):
    if descriptors:
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, hard))
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, lambda *_: StopsWhenFreed())
    factory = create_broken if broken else create_toy
    server.run(factory, "127.0.0.1", port, lambda: click.echo("up"), proxy)


if __name__ == "__main__":
    main()
