"""The production server, in real processes."""

import json
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import psutil
import pytest

from app.cli import server as production
from app.cli.server import PortUnavailable, listen
from app.web.workers import MAX_QUEUED, WORKERS
from benchmarks.real_server import HOST, ROOT, free_port, real_server
from tests.app.cli.toy_server import MAX_BYTES

TOY = (sys.executable, "-m", "tests.app.cli.toy_server")
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal or limit.")


def toy(*options, **settings):
    return real_server(*options, **{"command": TOY, **settings})


@pytest.fixture(scope="module")
def server():
    with toy() as running:
        yield running


def send(server, data):
    connection = socket.create_connection((HOST, server.port), timeout=30)
    connection.sendall(data)
    return connection


def stall(server):
    return send(server, b"POST /echo HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nhalf")


def answer(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


def post(server, body):
    with closing(HTTPConnection(HOST, server.port, timeout=30)) as connection:
        connection.request("POST", "/echo", body)
        response = connection.getresponse()
        return response.status, response.read()


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_from_the_terminal_stops_it_quietly(name, request):
    number = getattr(signal, name)
    # Under nohup, or in the background, the server would inherit that the signal is ignored.
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)
        request.addfinalizer(lambda: signal.signal(number, signal.SIG_IGN))
    with toy() as server:
        server.wait_for_output("up")
        # An open browser tab must not keep it alive.
        with send(server, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n") as idle:
            answer(idle)
            server.process.send_signal(number)
            assert server.process.wait(30) == 0
        assert server.output() == "up\n"


@posix
def test_a_signal_that_lands_in_a_finalizer_stops_it_too():
    with toy() as server:
        server.process.send_signal(signal.SIGUSR1)
        assert server.process.wait(10) == 0


@posix
def test_a_stalled_upload_does_not_block_ctrl_c():
    with toy() as server, stall(server):
        assert server.answers()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.output()


@posix
def test_under_nohup_it_outlives_the_terminal():
    with toy(command=("nohup", *TOY)) as server:
        processes = server.processes()
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(0.5)
        assert server.answers()
        assert server.processes() == processes


def test_after_a_kill_it_restarts_on_the_same_port():
    with toy() as server, stall(server):
        processes = server.processes()
        server.process.kill()
        assert psutil.wait_procs(processes, 30)[1] == []
        assert not server.answers()
        with toy(port=server.port) as again:
            assert post(again, b"again") == (200, b"again")


def test_an_app_that_cannot_start_ends_the_server_with_its_error():
    command = [*TOY, "--broken", "--port", str(free_port())]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    assert "the app is broken" in done.stderr


def test_the_port_of_a_running_server_is_refused(server):
    with pytest.raises(PortUnavailable, match="in use"), listen(HOST, server.port):
        pass


def test_the_port_of_a_server_that_is_still_starting_is_refused():
    port = free_port()
    with listen(HOST, port), pytest.raises(PortUnavailable), listen(HOST, port):
        pass


@posix
def test_600_phones_stay_connected_though_it_starts_with_256_descriptors():
    production.raise_descriptor_limit()
    request = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    with toy("--descriptors", "256") as server, ExitStack() as stack:
        phones = [stack.enter_context(send(server, request)) for _ in range(600)]
        assert {answer(phone) for phone in phones} == {(200, b"ok")}
        for phone in phones:
            phone.sendall(request)
        assert {answer(phone) for phone in phones} == {(200, b"ok")}


def test_stalled_uploads_hold_up_nobody_and_can_still_finish(server):
    with ExitStack() as stack:
        stalled = []
        for _ in range(200):
            stalled.append(stack.enter_context(stall(server)))
            assert post(server, b"vote") == (200, b"vote")
        for connection in stalled:
            connection.sendall(b" more")
        assert {answer(connection) for connection in stalled} == {(200, b"half more")}


def test_clients_that_do_not_read_their_answer_hold_up_nobody(server):
    with ExitStack() as stack:
        for _ in range(6):
            stack.enter_context(send(server, b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n")).recv(1)
        assert post(server, b"vote") == (200, b"vote")


def test_uploads_that_never_finish_are_given_up():
    with toy(env={"IDLE_SECONDS": "1"}) as server, ExitStack() as stack:
        stalled = [stack.enter_context(stall(server)) for _ in range(10)]
        assert {connection.recv(1) for connection in stalled} == {b""}
        assert post(server, b"vote") == (200, b"vote")


def test_an_upload_that_is_cut_off_is_not_taken_for_a_whole_one(server):
    with stall(server) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert not connection.recv(100).startswith(b"HTTP/1.1 200")


def test_a_body_arrives_exactly_with_or_without_a_length(server):
    body = (bytes(range(251)) * 4000)[:MAX_BYTES]
    assert post(server, body) == (200, body)
    assert post(server, iter([body[:70_000], body[70_000:]])) == (200, body)
    assert post(server, b"") == (200, b"")


def test_a_body_past_the_limit_with_no_length_is_refused_and_not_cut(server):
    assert post(server, iter([b"x" * (MAX_BYTES + 1)]))[0] == 413


def test_a_length_past_the_limit_is_refused_before_the_body_is_sent():
    head = b"POST /echo HTTP/1.1\r\nHost: x\r\nContent-Length: 200000000\r\n\r\n"
    with toy() as server, send(server, head) as connection:
        assert answer(connection)[0] == 413


def test_the_app_sees_the_request_as_it_was_sent(server):
    # Another app on localhost may have set a cookie that is not ASCII.
    head = (
        "GET /seen/%E5%AE%A1%20a?s=%E6%9F%A5&t=1+2 HTTP/1.1\r\nHost: lab.test:1\r\n"
        "Cookie: theirs=李明; ours=1\r\nUser-Agent: 浏览器\r\n\r\n"
    )
    with send(server, head.encode()) as connection:
        status, body = answer(connection)
    assert status == 200
    assert json.loads(body) == {
        "path": "审 a",
        "query": {"s": "查", "t": "1 2"},
        "cookie": "1",
        "from": HOST,
        "host": "lab.test:1",
    }


def test_nothing_is_logged_of_a_request(server):
    with send(server, b"GET /teach?key=secret HTTP/1.1\r\nHost: x\r\n\r\n") as connection:
        assert answer(connection)[0] == 404
    assert server.wait_for_output("up") == "up\n"


def get(server, path):
    return send(server, f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())


def test_a_full_queue_is_refused_and_holds_up_neither_pages_nor_judging(tmp_path):
    with toy(env={"RELEASE": str(tmp_path / "go")}) as server, ExitStack() as stack:
        waiting = [stack.enter_context(get(server, "/held")) for _ in range(MAX_QUEUED + 1)]
        (refused,) = select.select(waiting, [], [], 30)[0]
        assert answer(refused) == (503, b"busy")
        assert post(server, b"vote") == (200, b"vote")
        assert answer(stack.enter_context(get(server, "/judge"))) == (200, b"judged")
        (tmp_path / "go").touch()
        assert {answer(each) for each in waiting if each is not refused} == {(200, b"ok")}


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_no_worker_outlives_the_server_even_with_a_job_in_hand(name, tmp_path):
    with toy(env={"RELEASE": str(tmp_path / "never")}) as server, get(server, "/held"):
        with get(server, "/judge") as connection:
            assert answer(connection) == (200, b"judged")
        processes = server.processes()
        assert len(processes) > WORKERS
        server.process.send_signal(getattr(signal, name))
        alive = psutil.wait_procs(processes, 30)[1]
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
        assert "Traceback" not in server.output()


def test_a_view_can_release_its_connection(server):
    with get(server, "/brief") as connection:
        assert answer(connection) == (200, b"bye")
        assert connection.recv(1) == b""
