"""What we write goes into doccano and Label Studio, comes out again, and must read the same.

`make round-trip` runs this. Both servers listen on loopback only, and call nobody.
"""

import io
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from xml.sax.saxutils import quoteattr

import requests

from tests.annotation.helpers import QUICK, conll, notes
from tests.test_cli import run
from workbench import RunConfig, read_sentences, train
from workbench.data.passages import character_spans

PASSWORD = secrets.token_hex(16)
TOKENS = [
    (["Zoë", "is", "well-known"], ["B-PER", "O", "O"]),
    (["Bo", "sang"], ["B-PER", "O"]),
    (["🙂", "Đà Lạt", "did", "n't"], ["O", "B-Place of Work", "O", "O"]),
    (["Nothing", "here"], ["O", "O"]),
]
RECORDS = [
    {"id": 7, "text": "🙂🙂 Zoë sang.\r\nBo did too.", "label": [[3, 6, "PER"], [14, 16, "PER"]]},
    {"text": "A well-known inn", "label": [[2, 16, "地名"]], "year": 2020, "meta": {"page": [1]}},
    {"id": 7, "text": "Bo left", "label": [], "year": None, "score": 0.5, "checked": True},
    {"id": "x", "text": " Cy ", "entities": [[1, 3, "PER"]], "label": "news", "data": "d"},
    {"text": "Di", "label": [[0, 2, "PER"]], "filename": "a.pdf", "score": float("nan")},
]
for each in RECORDS:
    each["offset_unit"] = "characters"
RAW = "Ann saw New York today. 🙂 Bo left San Remo again\nA well-known Cy likes Lima\n"


def exports(home, to):
    """Each file that a command of ours writes for the tool."""
    commands = {
        "tokens": ("convert", home / "tokens.conll"),
        "records": ("convert", home / "records.jsonl"),
        "tagged-text": ("tag", home / "tagger", home / "raw.txt", "--out"),
        "tagged-tokens": ("tag", home / "tagger", home / "tokens.conll", "--out"),
        "tagged-records": ("tag", home / "tagger", home / "records.jsonl", "--out"),
        "suggested": ("suggest", home / "tagger", home / "raw.txt", home / "tokens.conll", "--out"),
    }
    for name, command in commands.items():
        out = home / f"{name}-{to}.{'jsonl' if to == 'doccano' else 'json'}"
        assert run(*command, out, "--to", to) == 0
        yield out


def facts(path):
    return [
        (s.words, s.labels, s.id, s.passage.text, character_spans([s]))
        for s in read_sentences(path)
    ]


def until(ready, what, seconds=600):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if found := ready():
                return found
        time.sleep(0.5)
    sys.exit(f"Waited too long for {what}.")


@contextmanager
def running(command, home, settings):
    with (home / "log").open("a") as log:
        process = subprocess.Popen(
            command, env=settings, cwd=home, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    except BaseException:
        print((home / "log").read_text()[-4000:], file=sys.stderr)
        raise
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Server:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy

    def __call__(self, method, path, **options):
        url = f"http://127.0.0.1:{self.port}{path}"
        reply = self.session.request(method, url, timeout=300, **options)
        assert reply.ok, f"{path}: {reply.status_code} {reply.text[:1000]}"
        return reply


@contextmanager
def doccano(tools, home):
    """Its own `webserver` command listens on every interface, so gunicorn is started directly."""
    server, program = Server(), tools / "bin/doccano"
    [backend] = tools.glob("lib/*/site-packages/backend")
    settings = {"HOME": home, "DOCCANO_HOME": home, "MEDIA_ROOT": home / "media"}
    settings |= {"DATABASE_URL": f"sqlite:///{home}/db.sqlite3", "SECRET_KEY": PASSWORD}
    settings |= {"DJANGO_SETTINGS_MODULE": "config.settings.production", "C_FORCE_ROOT": "1"}
    for step in (["init"], ["createuser", "--username", "admin", "--password", PASSWORD]):
        subprocess.run([program, *step], env=settings, check=True, stdout=subprocess.DEVNULL)

    def finished(reply):
        status = f"/v1/tasks/status/{reply.json()['task_id']}"
        until(lambda: server("GET", status).json()["ready"], "doccano's task", 90)
        return server("GET", status).json()

    def through(path):
        kind = {"project_type": "SequenceLabeling", "resourcetype": "SequenceLabelingProject"}
        made = server("POST", "/v1/projects", json={"name": "a", "description": "a", **kind})
        project = f"/v1/projects/{made.json()['id']}"
        upload = server(
            "POST", "/v1/fp/process/", files={"filepond": (path.name, path.read_bytes())}
        )
        form = {"format": "JSONL", "task": "SequenceLabeling", "uploadIds": [upload.text]}
        form |= {"column_data": "text", "column_label": "label", "encoding": "utf_8"}
        done = finished(server("POST", f"{project}/upload", json=form))
        assert done["result"] == {"error": []}, done
        finished(asked := server("POST", f"{project}/download", json={"format": "JSONL"}))
        packed = server("GET", f"{project}/download", params={"taskId": asked.json()["task_id"]})
        again = zipfile.ZipFile(io.BytesIO(packed.content)).read("admin.jsonl")
        given, back = (map(json.loads, text.splitlines()) for text in (path.read_bytes(), again))
        for ours, theirs in zip(given, back, strict=True):
            assert ours.items() <= theirs.items(), (ours, theirs)
        return again

    web = [tools / "bin/gunicorn", "--bind", f"127.0.0.1:{server.port}", "--timeout", "300"]
    with (
        running([*web, "--chdir", backend, "config.wsgi"], home, settings),
        running([program, "task", "--concurrency", "1"], home, settings),
    ):
        login = {"username": "admin", "password": PASSWORD}
        reply = until(lambda: server("POST", "/v1/auth/login/", json=login), "doccano")
        server.session.cookies.clear()
        server.session.headers["Authorization"] = f"Token {reply.json()['key']}"
        yield through


@contextmanager
def label_studio(tools, home):
    server = Server()
    settings = {"HOME": home, "LABEL_STUDIO_BASE_DATA_DIR": home}
    settings |= {"COLLECT_ANALYTICS": "false", "LATEST_VERSION_CHECK": "false"}
    settings |= {"SENTRY_DSN": "", "FRONTEND_SENTRY_DSN": "", "FEATURE_FLAGS_OFFLINE": "true"}
    settings |= {"LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true"}

    def through(path):
        types = {span.type for span in character_spans(read_sentences(path))}
        labels = "".join(f"<Label value={quoteattr(kind)}/>" for kind in sorted(types) or ["PER"])
        view = f'<Labels name="label" toName="text">{labels}</Labels>'
        view = f'<View>{view}<Text name="text" value="$text"/></View>'
        made = server("POST", "/api/projects/", json={"title": "trip", "label_config": view})
        number, given = made.json()["id"], json.loads(path.read_bytes())
        project = f"/api/projects/{number}"
        server("POST", f"{project}/import", files={"file": (path.name, path.read_bytes())})
        # As an annotator does who submits what the model proposed.
        for offered in server("GET", "/api/predictions/", params={"project": number}).json():
            accepted = {"result": offered["result"]}
            server("POST", f"/api/tasks/{offered['task']}/annotations/", json=accepted)
        again = server("GET", f"{project}/export", params={"exportType": "JSON"})
        assert [task["data"] for task in again.json()] == [task["data"] for task in given]
        return again.content

    command = [tools / "bin/label-studio", "start", "--no-browser", "--port", str(server.port)]
    command += ["--internal-host", "127.0.0.1", "--username", "admin@example.com"]
    with running([*command, "--password", PASSWORD, "--user-token", PASSWORD], home, settings):
        until(lambda: server("GET", "/health"), "Label Studio")
        server.session.headers["Authorization"] = f"Token {PASSWORD}"
        yield through


def main(tools, home):
    home.mkdir()
    files = {"notes.conll": conll(notes()), "tokens.conll": conll(TOKENS), "raw.txt": RAW}
    files["records.jsonl"] = "".join(json.dumps(record) + "\n" for record in RECORDS)
    for name, text in files.items():
        (home / name).write_text(text, "utf-8")
    config = RunConfig(corpus=home / "notes.conll", **QUICK | {"epochs": 10})
    train(config, progress=False).tagger.save(home / "tagger")

    for name, tool in {"doccano": doccano, "label-studio": label_studio}.items():
        (home / name).mkdir()
        with tool(tools / name, home / name) as through:
            for path in exports(home, name):
                (again := path.with_stem(f"{path.stem}-again")).write_bytes(through(path))
                for ours, theirs in zip(facts(path), facts(again), strict=True):
                    # Label Studio numbers a task that came with no id.
                    assert ours == (*theirs[:2], ours[2] and theirs[2], *theirs[3:]), (ours, theirs)
                print(f"{path.name}: {len(facts(again))} sentences came back the same", flush=True)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
