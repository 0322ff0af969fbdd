"""The coach's server, the folder of hand-ins, and `grade` on it. tests/site has the browsers."""

import json
import subprocess
import sys
from datetime import datetime
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from helpers import ROOT, assert_refused, filled, gridwork, zipped

from gridwork.errors import InputError
from gridwork.formats import hand_ins
from gridwork.grading.collecting import Collection
from gridwork.grading.pupils import Grounds
from gridwork.grading.submissions import sort_out
from gridwork.serving import inbox as limits
from gridwork.serving.inbox import Inbox
from gridwork.serving.server import coach_app, listening, pupils_app

SEGMENT = ROOT / "src/gridwork/examples/segment"
FORMAT_1 = (ROOT / "tests/hand-in-1.gridwork").read_bytes()
SITE = {"index.html": b"pupils", "coach.html": b"coach"}
SERVER = """
import pathlib, sys
from gridwork.serving.inbox import Inbox
from gridwork.serving.server import listening, serving
with serving({}, Inbox(pathlib.Path()), listening("127.0.0.1", 0), len) as addresses:
    print(addresses.pupils[0], flush=True)
    sys.stdin.read()
"""


def work(pupil="Аня", device="a", code="print(1)", **more):
    programs = [{"problem": "segment", "suffix": ".py", "code": code}]
    start = {"format": "gridwork hand-in", "version": 1, "pupil": pupil, "device": device * 16}
    return {**start, "programs": programs, **more}


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path / "hand-ins")


@pytest.fixture
def network(inbox):
    return pupils_app(SITE, inbox, len).test_client()


def test_format_1_opens_whole():
    found = hand_ins.read_hand_in(FORMAT_1)
    programs = [("queen", ".py", "print('ферзь')"), ("dance", ".pas", "begin end.")]
    assert found == (
        "Аня Ли",
        "0123456789abcdef",
        programs,
        datetime.fromisoformat("2026-09-14T15:00Z"),
    )
    settings = hand_ins.read_class_settings(
        b'{"format": "gridwork class", "version": 1, "problems": ["queen"],'
        b' "deadline": "2026-09-14T15:00:00+00:00", "pupils": {"0123456789abcdef": "Ann"}}'
    )
    assert settings == (["queen"], found.arrived, {found.device: "Ann"})


def test_no_hand_in_replaces_another_or_sets_its_own_time_or_path(network, inbox):
    for code in "print(1)", "print(2)":
        sent = work("../../Аня", code=code, arrived="2001-01-01T00:00Z")
        assert network.post("/hand-in", json=sent).status_code == 201
    kept = [hand_ins.read_hand_in(path.read_bytes()) for path in inbox.folder.glob("*.gridwork")]
    assert sorted(one.programs[0].code for one in kept) == ["print(1)", "print(2)"]
    assert all(one.arrived.year > 2001 for one in kept)


@pytest.mark.parametrize(
    "sent",
    [[], work(" "), work(device="/"), work(version=2), work(programs=[{}]), work(programs=7)],
)
def test_a_damaged_hand_in_is_refused_in_the_pupils_language(sent, network, inbox):
    reply = network.post("/hand-in?lang=ru", json=sent)
    assert reply.status_code == 400 and "файл" in reply.json["error"]
    assert inbox.summaries() == []


@pytest.mark.parametrize(
    ("limit", "value", "status"),
    [
        ("MOST_A_MINUTE", 2, 429),
        ("MOST_FILES", 2, 507),
        ("MOST_MEGABYTES", 1, 507),
        ("MOST_MEGABYTES_AN_ADDRESS", 1, 507),
    ],
)
def test_limits(limit, value, status, network, inbox, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    replies = [network.post("/hand-in", json=work(code="#" * 400_000)) for _ in range(3)]
    assert [one.status_code for one in replies] == [201, 201, status] and replies[2].json["error"]
    assert len(inbox.summaries()) == 2


def test_the_network_gets_only_the_site_and_the_hand_in_call(network, inbox):
    network.post("/hand-in", json=work())
    name = inbox.summaries()[0]["file"]
    assert network.get("/").data == b"pupils"
    for path in "coach.html", "class", f"class/files/{name}", f"hand-ins/{name}", name, "hand-in":
        assert network.get(f"/{path}").status_code == 404
    # Another site's page can send only such types without asking first.
    assert (
        network.post("/hand-in", data=json.dumps(work()), content_type="text/plain").status_code
        == 415
    )


def test_the_coachs_calls_need_the_key_and_this_computers_name(network, inbox):
    network.post("/hand-in", json=work())
    coach = coach_app(SITE, inbox, "key", ["http://192.0.2.1:8000/"]).test_client()

    def get(path, key="key", host="127.0.0.1:8001"):
        return coach.get(path, headers={"X-Key": key, "Host": host})

    (listed,) = get("/class").json["handIns"]
    file = f"/class/files/{listed['file']}"
    assert listed["pupil"] == "Аня" and b"print(1)" in get(file).data
    for path in "/class", file:
        assert get(path, key="").status_code == get(path, host="a.example:8001").status_code == 403
    assert get(f"/class/files/{hand_ins.CLASS_FILE}").status_code == 404


def test_a_receipt_outlives_a_killed_server_and_a_large_hand_in_gets_none(tmp_path):
    def send(sent, **headers):
        headers["Content-Type"] = "application/json"
        with urlopen(Request(f"{url}hand-in", json.dumps(sent).encode(), headers)) as reply:
            return json.load(reply)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=tmp_path, **pipes) as server:
        url = server.stdout.readline().strip()
        with pytest.raises(HTTPError, match="413") as refusal:
            send(work(), **{"Content-Length": str(limits.MOST_BYTES + 1)})
        refusal.value.close()
        receipt = send(work())
        server.kill()
    (kept,) = Inbox(tmp_path).summaries()
    assert receipt["number"] in kept["file"] and kept["arrived"] == receipt["arrived"]


def test_a_folder_is_for_one_weeks_problems(network, inbox):
    deadline = datetime.fromisoformat("2026-09-14T15:00Z")
    inbox.settings = hand_ins.ClassSettings(["queen"], deadline)
    assert inbox.settings_for(["flood"]).deadline is None
    network.post("/hand-in", json=work())
    assert inbox.settings_for(["queen", "flood"]).deadline == deadline
    with pytest.raises(InputError, match="holds the work for queen"):
        inbox.settings_for(["flood"])


def test_a_port_in_use_is_named(tmp_path):
    with listening("127.0.0.1", 0) as taken:
        words = "serve", "--bind", "127.0.0.1", "--no-open", "--port", taken.getsockname()[1]
        assert_refused(gridwork(*words, cwd=tmp_path), "--port")


def test_a_first_build_without_node_says_what_to_install(tmp_path):
    variables = {"PATH": str(tmp_path), "GRIDWORK_CACHE": str(tmp_path / "cache")}
    assert_refused(gridwork("site", "-o", "site", "queen", cwd=tmp_path, env=variables), "Node.js")
    assert not (tmp_path / "site").exists()


def test_namesakes_stay_apart_until_the_coach_joins_them(network, inbox):
    for device, code in ("a", (SEGMENT / "solution.py").read_text()), ("b", "print(0)"):
        network.post("/hand-in", json=work(device=device, code=code))

    def graded(*words):
        result = gridwork("grade", "all", inbox.folder, "--json", "--trust", *words)
        return [
            (one["pupil"], one["verdict"], one["late"])
            for one in json.loads(result.stdout)["programs"]
        ]

    inbox.settings = hand_ins.ClassSettings([str(SEGMENT)])
    assert sorted(graded()) == [("Аня (aaaaaa)", "AC", False), ("Аня (bbbbbb)", "WA", False)]
    inbox.settings = inbox.settings._replace(pupils={"a" * 16: "Ann", "b" * 16: "Ann"})
    assert sorted(graded("--deadline", "2020-01-01")) == [("Ann", "AC", True), ("Ann", "WA", True)]


def test_a_folder_that_was_moved_away_comes_back_with_its_settings(network, inbox):
    inbox.settings = hand_ins.ClassSettings(["flood"])
    inbox.folder.rename(inbox.folder.with_name("moved"))
    network.post("/hand-in", json=work())
    assert Inbox(inbox.folder).settings.problems == ["flood"]


def test_a_hand_in_beside_an_archive_renames_nobody(tmp_path):
    files = {
        "class.zip": zipped({"Kim/a.go": "", "Lee/a.go": ""}),
        "b.gridwork": json.dumps(work()),
    }
    found = Collection([filled(tmp_path, files) / name for name in files])
    assert {one.pupil for one in sort_out(found, Grounds(True)).submissions} == {
        "Kim",
        "Lee",
        "Аня",
    }
