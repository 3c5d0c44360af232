"""`harness-lab serve`. The server under it is tested in test_server.py."""

import os
import re
import socket
import subprocess
import sys
import webbrowser
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from app.cli import COMMANDS, main, serve, server
from benchmarks.real_server import HOST, LAB, ROOT, free_port, real_server


@pytest.fixture
def start(monkeypatch):
    """Runs the command with a server that only notes what it is given."""

    def run_command(*args, addresses=("192.168.1.5", "10.0.0.7"), terminal=True, **env):
        seen = SimpleNamespace(opened=[])

        def run(factory, host, port, on_ready, trusted_proxy):
            seen.trusted_proxy = trusted_proxy
            seen.config, seen.bound = factory().config, (host, port)
            on_ready()

        monkeypatch.setattr(server, "run", run)
        monkeypatch.setattr(serve, "lan_addresses", lambda: list(addresses))
        monkeypatch.setattr(webbrowser, "open", seen.opened.append)
        monkeypatch.setattr(serve, "_is_terminal", lambda: terminal)
        env["BROWSER"] = "any"
        seen.result = CliRunner().invoke(main, args, env=env, catch_exceptions=False)
        return seen

    return run_command


def test_with_no_arguments_it_serves_on_loopback_and_opens_the_browser(start):
    seen = start()
    assert seen.bound == ("127.0.0.1", 8537)
    assert (seen.config["BASE_URL"], seen.config["LAN"], seen.config["PORT"]) == (None, False, 8537)
    assert seen.opened == ["http://127.0.0.1:8537/"]
    assert "http://127.0.0.1:8537/" in seen.result.stdout


@pytest.mark.parametrize("command", [[], ["serve"]])
def test_the_word_serve_may_be_left_out(start, command):
    seen = start(*command, "--port", "9000", "--no-browser")
    assert (seen.bound, seen.opened) == (("127.0.0.1", 9000), [])


def test_lan_prints_every_address_and_makes_links_with_the_best(start):
    seen = start("--lan")
    assert seen.bound == ("0.0.0.0", 8537)
    assert (seen.config["BASE_URL"], seen.config["LAN"]) == ("http://192.168.1.5:8537", True)
    assert "http://192.168.1.5:8537/" in seen.result.stdout
    assert "http://10.0.0.7:8537/" in seen.result.stdout


def test_lan_with_no_network_says_so(start):
    seen = start("--lan", addresses=())
    assert seen.config["BASE_URL"] is None
    assert "no network" in seen.result.stdout


@pytest.mark.parametrize(("lan", "host"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_a_base_url_is_used_in_links_and_does_not_change_where_it_listens(start, lan, host):
    seen = start("--base-url", "HTTPS://school.example/lab/", *lan)
    assert (seen.config["BASE_URL"], seen.bound[0]) == ("https://school.example/lab", host)


@pytest.mark.parametrize(
    "url",
    ["", "a.example", "ftp://a", "http://", "http://a:x", "http://[", "http://a?b", "http://u@a"],
)
def test_a_base_url_that_cannot_begin_a_link_is_refused(start, url):
    result = start("--base-url", url).result
    assert result.exit_code == 2
    assert "--base-url" in result.stderr


@pytest.mark.parametrize(
    ("options", "trusted"),
    [
        ("", None),
        ("--lan", None),
        ("--base-url https://school.example", "127.0.0.1"),
        ("--base-url https://school.example --lan", "127.0.0.1"),
        ("--base-url https://school.example --lan --proxy 192.0.2.9", "192.0.2.9"),
    ],
)
def test_only_a_proxy_may_say_where_a_request_came_from(start, options, trusted):
    assert start(*options.split()).trusted_proxy == trusted


@pytest.mark.parametrize(
    "options", ["--lan --proxy 192.0.2.9", "--base-url http://a --proxy 192.0.2.9", "--proxy *"]
)
def test_a_proxy_that_could_have_no_effect_is_refused(start, options):
    result = start(*options.split()).result
    assert (result.exit_code, "--proxy" in result.stderr) == (2, True)


def test_the_printed_key_is_kept_before_there_is_a_database(start, tmp_path):
    env = {"HARNESS_LAB_DATA": str(tmp_path)}
    (key,) = {re.search(r"key=(\w+)", start(**env).result.stdout)[1] for _ in range(2)}
    assert [file.name for file in tmp_path.iterdir()] == ["teacher-key"]
    for hidden in (start("--hide-key", **env), start(terminal=False, **env)):
        assert key not in hidden.result.output and "teacher-key" in hidden.result.stdout
    assert CliRunner().invoke(main, ["teacher-key"], env=env).stdout.strip() == key
    assert not (tmp_path / "teacher-key").exists()


def test_a_database_that_cannot_be_opened_is_named_at_the_start(start):
    assert "Classes will not work" in start(HARNESS_LAB_DATABASE_URL="nonsense").result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal.")
def test_a_real_terminal_is_shown_the_teacher_link():
    screen, terminal = os.openpty()
    command = [*LAB, "--port", str(free_port())]
    with subprocess.Popen(command, cwd=ROOT, stdout=terminal) as lab, os.fdopen(screen) as lines:
        os.close(terminal)
        try:
            assert "/teach?key=" in next(line for line in lines if "To teach" in line)
        finally:
            lab.kill()


def test_a_log_is_not_given_the_key_and_a_stopped_lab_leaves_one_file(tmp_path):
    with real_server(env={"HARNESS_LAB_DATA": str(tmp_path)}) as lab:
        key = lab.teacher_key()
        lab.answers(f"/teach?key={key}")
        assert key not in lab.wait_for_output("Ctrl-C")
    if sys.platform != "win32":
        assert [file.name for file in tmp_path.iterdir()] == ["classes.sqlite3"]


def test_a_busy_port_gets_one_sentence():
    with socket.create_server((HOST, 0)) as other:
        port = other.getsockname()[1]
        result = CliRunner().invoke(main, ["--port", str(port), "--no-browser"])
    assert result.exit_code == 1
    assert result.output == (
        f"Error: Port {port} is in use, perhaps by another Harness Lab; "
        f"choose another, as in --port {port + 1}.\n"
    )


def test_the_real_lab_prints_its_address_and_listens_only_on_loopback():
    with real_server() as lab:
        assert lab.url in lab.wait_for_output("Ctrl-C")
        sockets = [each for process in lab.processes() for each in process.net_connections()]
        listening = {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening == {(HOST, lab.port)}


def test_help_lists_every_command():
    lines = CliRunner().invoke(main, ["--help"]).stdout.partition("Commands:")[2].splitlines()
    assert [line.split()[0] for line in lines if line] == list(COMMANDS)
