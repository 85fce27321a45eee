"""Starts `spearhit serve` on a free port, and talks to it."""
import http.client
import json
import os
import signal
import subprocess
import urllib.parse

from program import UNDER_WINE, command, contract, parse_lines


class Server:
    def __init__(self, home=None, **options):
        environment = {**os.environ, **({"SPEARHIT_HOME": str(home)} if home else {})}
        self.process = subprocess.Popen(command("serve", "--port", 0, "--no-open", "--json"),
                                        stdout=subprocess.PIPE, env=environment, **options)
        self.greeting = json.loads(self.process.stdout.readline())
        self.port = self.greeting["port"]
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            # Wine passes on only Ctrl-C.
            self.process.send_signal(signal.SIGINT if UNDER_WINE else signal.SIGTERM)
            assert self.process.wait(60) == 0

    def send(self, method, path, body=None, headers=None):
        """Returns the response unread. Closing it closes the connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        usual = {"Connection": "close"}
        verb = contract().verbs.get(path.split("?")[0].removeprefix("/api/").replace("/", " "))
        if verb and verb.private:
            usual["Authorization"] = f"Bearer {self.greeting['token']}"
        connection.request(method, path, body, {**usual, **(headers or {})})
        return connection.getresponse()

    def start(self, verb, fields=()):
        return self.send("POST", "/api/" + verb.replace(" ", "/"), urllib.parse.urlencode(fields))

    def frames(self, verb, fields=()):
        with self.start(verb, fields) as response:
            return parse_lines(response.read().decode())

    def ask(self, verb, fields=()):
        frames = self.frames(verb, fields)
        assert frames[-1].get("done"), frames[-1]
        lines = [frame["line"] for frame in frames if "line" in frame]
        for line in lines:
            contract().check(verb, line)
        return lines
