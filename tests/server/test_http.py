"""What `serve` answers, what it refuses, and how it shares the processor."""
import json
import os
import re
import select
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from contextlib import ExitStack
from pathlib import Path

from program import UNDER_WINE, ask, command, parse_lines, run
from server import Server

ENDLESS = {"stream": "", "threads": 1, "hash": 1, "pieces": 0}
QUICK = {"depth": 2, "hash": 1, "pieces": 0}


class Served(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(Server())

    def status(self, method, path, body=None, **headers):
        with self.server.send(method, path, body, headers) as response:
            return response.status


class Requests(Served):
    def test_an_answer_is_the_command_lines(self):
        self.assertEqual(self.server.ask("moves", {"moves": "11-15 22-18"}),
                         [ask("moves", "--moves", "11-15 22-18")])

    def test_a_file_arrives_as_bytes_and_leaves_as_text(self):
        games = '[Event "Кубок"]\n1. 11-15 *\n\n[Event "Bad"]\n1. 11-20 *\n'.encode("utf-16")
        frames = self.server.frames("convert", {"text": games, "plain": ""})
        self.assertEqual("".join(frame.get("text", "") for frame in frames),
                         run("convert", "-", stdin=games, status=1).stdout)
        self.assertTrue(any("11-20" in frame.get("note", "") for frame in frames))
        self.assertEqual(frames[-1], {"done": True, "problems": 1})

    def post(self, path, body, content_type):
        with self.server.send("POST", path, body, {"Content-Type": content_type}) as response:
            return parse_lines(response.read().decode())

    def test_a_json_body_gives_the_same_answer_as_a_form(self):
        pdn = '[Event "a=b & 5% + \\\\u0000 é\U0001F451"]\n1. 11-15 *'
        form = [("pdn", pdn), ("at", 1), ("promote", ""), ("tag", "A=1"), ("tag", "B=2")]
        body = {"pdn": pdn, "at": 1, "promote": True, "cut": False, "mark": None,
                "tag": ["A=1", "B=2"]}
        frames = self.post("/api/page/tree", json.dumps(body), "application/json; charset=utf-8")
        self.assertEqual(frames, self.server.frames("page tree", form))
        self.assertIn("5% +", frames[0]["line"]["tags"]["Event"])

    def test_a_body_may_be_a_files_bytes(self):
        games = '[Event "Кубок"]\n1. 11-15 *'.encode("utf-16")
        frames = self.post("/api/convert?plain&to=chart", games, "application/octet-stream")
        self.assertEqual(frames,
                         self.server.frames("convert", {"text": games, "plain": "", "to": "chart"}))
        self.assertIn("reads no file",
                      self.post("/api/moves", games, "application/octet-stream")[-1]["error"])

    def test_malformed_json_is_refused(self):
        for body in ('{"fen":', "[]", "7", '{"moves": "11-15\\u0000 22"}', '{}\0{"fen"', "{} x"):
            self.assertIn("one JSON object",
                          self.post("/api/moves", body, "application/json")[-1]["error"])

    def test_an_answer_larger_than_the_buffers_arrives_whole(self):
        games = '[Event "A game"]\n1. 11-15 22-18 *\n\n' * 10000
        self.assertEqual(len(self.server.ask("convert", {"text": games})), 10000)

    def test_a_refusal_has_its_kind(self):
        self.assertEqual(self.server.frames("moves", {"fen": "-"})[-1]["kind"], "input")
        self.assertEqual(self.server.frames("moves", {"colour": "red"})[-1]["kind"], "usage")

    def test_a_malformed_form_is_refused(self):
        for body in (b"%", b"fen=%f", b"=&&=", b"fen=\xff\x00", b"fen"):
            with self.server.send("POST", "/api/moves", body) as response:
                self.assertIn("error", json.loads(response.read()))


class Guards(Served):
    @unittest.skipUnless(os.path.exists("/proc/net/tcp"), "needs /proc")
    def test_it_listens_on_loopback_alone(self):
        sockets = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
        self.assertEqual(re.findall(rf" (\w+):{self.server.port:04X} \w+:0000 0A", sockets),
                         ["0100007F"])

    def test_host_and_origin_must_be_its_own(self):
        own = f"localhost:{self.server.port}"
        self.assertEqual(self.status("POST", "/api/moves", Host=own, Origin=f"http://{own}"), 200)
        for host in (f"site.example:{self.server.port}", "localhost", own + "0", ""):
            self.assertEqual(self.status("GET", "/", Host=host), 403)
            self.assertEqual(self.status("POST", "/api/moves", Host=host), 403)
        for origin in ("http://site.example", "null", "http://localhost:1", f"https://{own}",
                       f"http://{own}.site.example"):
            self.assertEqual(self.status("POST", "/api/store/read", Host=own, Origin=origin), 403)

    def test_a_link_or_an_image_cannot_make_a_request(self):
        self.assertEqual(self.status("GET", "/api/moves"), 405)
        self.assertEqual(self.status("OPTIONS", "/api/moves"), 405)

    def test_no_request_names_a_file_or_a_program(self):
        with tempfile.TemporaryDirectory() as folder:
            game = Path(folder, "game.pdn")
            game.write_text("1. 11-15 *")
            for fields in ({"file": game}, {"text": "1. 11-15 *", "out": Path(folder, "new")}):
                self.assertEqual(self.server.frames("convert", fields)[-1]["kind"], "usage")
            self.assertEqual(list(Path(folder).iterdir()), [game])
            for path in (f"/{game}", f"/../../..{game}", f"/%2e%2e{game}"):
                self.assertIn(self.status("GET", path), (404, 503))
        for name in ("serve", "match", "play"):
            self.assertEqual(self.status("POST", f"/api/{name}"), 404)

    def test_every_response_has_a_policy(self):
        for method, path in (("GET", "/"), ("GET", "/missing"), ("POST", "/api/moves")):
            with self.server.send(method, path) as response:
                policy = response.getheader("Content-Security-Policy")
                self.assertIn("default-src 'self';", policy)
                self.assertIn("frame-ancestors 'none'", policy)
                self.assertEqual(response.getheader("X-Content-Type-Options"), "nosniff")
                self.assertIsNone(response.getheader("Access-Control-Allow-Origin"))

    def test_a_request_has_a_size_limit(self):
        declared = {"Content-Length": str((64 << 20) + 1)}
        self.assertEqual(self.status("POST", "/api/convert", **declared), 413)
        with self.assertRaises(ConnectionError):
            self.server.send("POST", "/api/convert", (b"a" * (1 << 20) for _ in range(65)))
        self.assertEqual(self.status("POST", "/api/moves"), 200)

    def test_a_commit_has_a_larger_one(self):
        for length in ((2048 << 20) + 1, 1 << 63):
            declared = {"Content-Length": str(length)}
            with self.server.send("POST", "/api/store/commit", None, declared) as response:
                self.assertEqual(response.status, 413)
                self.assertIn(b"2048 MB at most", response.read())


class Searches(Served):
    def search(self, stack):
        """Starts a search with no end, and waits until it is running."""
        response = stack.enter_context(self.server.start("analyze", ENDLESS))
        self.assertNotIn("error", json.loads(response.readline()))
        return response

    def test_light_requests_are_answered_while_two_searches_run(self):
        with ExitStack() as stack:
            self.search(stack), self.search(stack)
            self.assertEqual(len(self.server.ask("moves")[0]["moves"]), 7)

    def test_a_move_does_not_wait_behind_analyses(self):
        with ExitStack() as stack:
            self.search(stack), self.search(stack)
            stack.enter_context(self.server.start("analyze", ENDLESS))
            (answer,) = self.server.ask("choose", {"level": 3, "hash": 1, "pieces": 0})
            self.assertIsNotNone(answer["move"])

    def test_a_search_whose_client_has_gone_frees_its_session(self):
        with ExitStack() as stack:
            self.search(stack)
            leaving = self.search(stack)
            with self.server.start("analyze", QUICK) as waiting:
                leaving.close()
                self.assertIn(b'"done":true', waiting.read())

    def test_searches_beyond_the_queue_are_refused(self):
        with ExitStack() as stack:
            self.search(stack), self.search(stack)
            waiting = [stack.enter_context(self.server.start("analyze", QUICK)) for _ in range(9)]
            (refused,), _, _ = select.select(waiting, [], [], 60)
            self.assertIn(b"too many searches", refused.read())

    def test_ctrl_c_stops_it_in_mid_search(self):
        with ExitStack() as stack:
            self.search(stack)
            self.server.process.send_signal(signal.SIGINT)
            self.assertEqual(self.server.process.wait(60), 0)


class SharedTables(unittest.TestCase):
    def test_new_tables_are_seen_without_a_restart(self):
        with tempfile.TemporaryDirectory() as folder:
            env = {"SPEARHIT_HOME": folder}
            with Server(folder) as server, server.start("analyze", {
                    "stream": "", "threads": 1, "hash": 1}) as searching:
                self.assertNotIn("error", json.loads(searching.readline()))
                ending = {"fen": "B:WK29:BK1,K2,K3,K4"}
                self.assertEqual(server.ask("endgame probe", ending)[0]["verdict"], "unknown")
                run("endgame", "build", "--material", "0,4,0,1", env=env)
                time.sleep(0.1)
                self.assertEqual(server.ask("endgame probe", ending)[0]["verdict"], "win")


class Starting(unittest.TestCase):
    def test_a_port_in_use_is_named(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            refusal = run("serve", "--port", port, "--no-open", status=1).stderr
            self.assertIn(f"port {port} is in use", refusal)

    @unittest.skipIf(UNDER_WINE, "tests/platforms/windows.py has its own")
    def test_the_browser_reaches_the_address_printed_through_a_private_file(self):
        with tempfile.TemporaryDirectory() as folder:
            browser, heard = Path(folder, "browser"), Path(folder, "heard")
            browser.write_text(f'#!/bin/sh\necho "$1" > {heard}.new && mv {heard}.new {heard}\n')
            browser.chmod(0o755)
            with subprocess.Popen(command("serve", "--port", 0), stdout=subprocess.PIPE, text=True,
                                  env={**os.environ, "BROWSER": str(browser),
                                       "SPEARHIT_HOME": folder}) as process:
                printed = process.stdout.readline()
                deadline = time.monotonic() + 20
                while not heard.exists() and time.monotonic() < deadline:
                    time.sleep(0.02)
                process.terminate()
            launcher = Path(heard.read_text().strip())
            address = re.search('url=(.*)"', launcher.read_text())[1]
            self.assertIn(f" {address} ", printed)
            self.assertNotIn(address.split("?token=")[1], str(launcher))
            self.assertEqual(launcher.stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
