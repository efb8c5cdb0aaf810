"""A running `hearts class`, and a pupil's browser reduced to its requests: for the tests and the benchmark."""

import csv
import http.client
import json
import random
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.parse import quote, urlencode, urlsplit

from hearts._support.files import write_text
from hearts.classroom.live import site_files
from hearts.coach.course.catalogue import OURS

PATIENCE = 60
NAMES = ["Zoé Martin", "Adam <b>Roy</b>", "=Léa Petit"]  # Not in the order of the alphabet.
DOUBLE = """from hearts.coach.authoring import Exercise

def double(n):
    secret_factor = 2
    return secret_factor * n

exercise = Exercise(double, task="Return twice n.", examples=[(1,)], cases=[(0,), (7,), (-31,)])
"""


def stand_in_site(folder, language="en"):
    """What the server reads of a built site. Building the real one takes too long for a test with no browser."""
    lessons = [{"file": f"{n}_lesson.ipynb", "title": f"Lesson {n}", "exercises": OURS.names(n)} for n in ("01", "02")]
    files = {
        "hearts/lessons.json": json.dumps(lessons),
        "api/contents/all.json": json.dumps({"content": [{"name": lesson["file"]} for lesson in lessons]}),
        "lab/index.html": "<head></head>",
        **{f"files/{lesson['file']}": "{}" for lesson in lessons},
    }
    for name, text in files.items():
        write_text(folder / ".cache" / "site" / name, text)
    write_text(folder / ".cache" / "made_of.txt", site_files._made_of(language, True, None))


def request(address, method="GET", body=None, **headers):
    """The reply, with its `text`. Redirections are not followed."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection("127.0.0.1", parts.port, timeout=PATIENCE)
    try:
        headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
        connection.request(method, address.removeprefix(f"http://{parts.netloc}"), body, headers)
        reply = connection.getresponse()
        reply.text = reply.read().decode(errors="replace")
        return reply
    finally:
        connection.close()


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def free_ports():
    """The first of two in a row. They are below those that the system hands out, so no connection takes them."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000, 2)
        with suppress(OSError):
            for one in (port, port + 1):
                socket.create_server(("127.0.0.1", one)).close()
            return port


class Server:
    """Known only by what it printed, and by its folder."""

    def __init__(self, folder, *options, command=(sys.executable, "-m", "hearts")):
        self.folder, self.options, self.command = folder, options, command
        self.start(free_ports())

    def start(self, port):
        command = [*self.command, "class", self.folder, "--port", port, "--host", "127.0.0.1", "--no-browser"]
        command = list(map(str, [*command, *self.options]))
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        printed = ""
        while "Ctrl+C" not in printed:
            line = self.process.stdout.readline()
            assert line, printed
            printed += line
        self.address = re.search(r"http://\S+", printed)[0]
        self.link = re.search(r"(?m)^http://\S+$", printed)[0]

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        printed = self.process.communicate()[0]
        assert "Traceback" not in printed, printed

    def start_again(self):
        self.start(urlsplit(self.address).port)

    def codes(self):
        with (self.folder / "codes.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["learner"].lstrip("'"): row["code"] for row in csv.DictReader(file)}

    def pupil(self, name):
        return Pupil(self, self.codes()[name])

    def page(self, name=""):
        return request(self.link + name).text

    def do(self, page, action, expect=303, /, **fields):
        """Send one of the teacher's forms."""
        body = urlencode({"do": action, **fields}, doseq=True)
        reply = request(self.link + page, "POST", body, Content_Type="application/x-www-form-urlencoded")
        assert reply.status == expect, reply.text
        return reply.text

    def add_paper(self, title, **files):
        parts = [('name="do"', "add_paper"), ('name="title"', title)]
        parts += [(f'name="files"; filename="{name}.py"', text) for name, text in files.items()]
        body = "".join(f"--cut\r\nContent-Disposition: form-data; {about}\r\n\r\n{text}\r\n" for about, text in parts)
        kind = "multipart/form-data; boundary=cut"
        return request(self.link + "work", "POST", f"{body}--cut--\r\n".encode(), Content_Type=kind)

    def wait_until_graded(self, assignment):
        eventually(lambda: re.search(rf'marking\?assignment={assignment}"|class="warning">', self.page("work")))


@contextmanager
def serving(folder, *options, **more):
    server = Server(folder, *options, **more)
    try:
        yield server
    finally:
        server.kill()


def class_list(folder, names=NAMES):
    write_text(folder / "list.csv", "Name\n" + "\n".join(names))
    return folder / "list.csv"


class Pupil:
    def __init__(self, server, code):
        self.server, self.versions = server, {}
        self.cookie = request(f"{server.address}?code={quote(code)}").getheader("Set-Cookie").partition(";")[0]
        self.number = re.search(r'"pupil": (\d+)', request(server.address, Cookie=self.cookie).text)[1]

    def ask(self, path, method="GET", body=None, **headers):
        headers = {"Cookie": self.cookie, "X_Pupil": self.number, **headers}
        return request(self.server.address + path, method, body, **headers)

    def files(self):
        return json.loads(self.ask("class/files").text)["versions"]

    def read(self, name):
        return self.ask(f"class/files/{quote(name)}").text

    def save(self, name, text, age=0):
        address = f"class/files/{quote(name, safe='')}"
        reply = self.ask(address, "PUT", text.encode(), X_Version=self.versions.get(name, ""), X_Age=age)
        if reply.status == 200:
            self.versions[name] = json.loads(reply.text)["version"]
        return reply

    def attempt(self, exercise, source, status, topic="points", **words):
        """What a browser sends after a verdict. It may say anything."""
        attempt = {"source": source, "status": status, "saved": None, "time": "2031-01-01T00:00:00+00:00", **words}
        self.save(f".hearts/history/{exercise}/a{len(self.versions)}.json", json.dumps(attempt))
        assert self.save(f"my_hearts/{topic}/{exercise}.py", source).status == 200
