"""Nothing that a program or a command writes lands on a file that the user wants kept."""

import io
import json
import subprocess
import zipfile

import pytest
from helpers import (
    DANCE,
    DANCE_ANSWER,
    GRIDWORK,
    ROOMY,
    assert_refused,
    contents,
    filled,
    gridwork,
    once,
    require,
    shell,
)

from gridwork import problems
from gridwork.judging.protocol import Files
from gridwork.running.programs import Source

SCRIBBLE = "echo lost | tee input.txt notes.dat sub/kept linked junk >/dev/null"
BESIDE = "open(os.path.join(os.path.dirname(__file__), 'input.txt'), 'w').write('lost')"
FILES = {
    "input.txt": "mine",
    "notes.dat": "mine",
    "sub/kept": "mine",
    "sub/five": "5",
    "мой run": f'#!/bin/sh\ncd "$(dirname "$0")"\n{SCRIBBLE}\ncat sub/five',
    "bin/run": f'#!/bin/sh\ncd "$(dirname "$0")/.."\n{SCRIBBLE}\ncat sub/five',
    "a.py": f"import os, helper\n{BESIDE}\nopen(os.environ['PWD'] + '/junk', 'w')\nprint(helper.N)",
    "helper.py": f"import os\nfrom lib.deep import N\n{BESIDE}",
    "lib/deep.py": f"import os\n{BESIDE}\nN = 5",
    "a.js": "require('fs').writeFileSync(__dirname + '/input.txt', ''); "
    "console.log(require('./n'))",
    "n.json": "5",
    "a.cpp": '#include "../five.h"\nint main() { fopen(__FILE__, "w"); printf(FIVE); }',
    "../five.h": '#include <cstdio>\n#define FIVE "5\\n"',
    "../other/target": "mine",
    "up.py": "import sys\nsys.path.append('../common')\nfrom five import N\nprint(N)",
    "../common/five.py": f"import os\n{BESIDE}\nN = 5",
}


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "home"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
        (folder / name).chmod(0o755)
    (folder / "linked").symlink_to("../other/target")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "judge queen a.py",
        "judge queen a.cpp",
        "judge queen -- bin/run",
        # A whole diagnosis is slow, and the three above have shown that it changes nothing.
        "judge queen --samples up.py",
        "judge queen --samples a.js",
        "judge queen --samples -- python a.py",
        'judge queen --samples -- python "$PWD/a.py"',
        "judge queen --samples -- './мой run'",
        "judge queen --samples -- sh '../home/мой run'",
        """judge queen --samples -- sh -c './мой\\ run'""",
        "../other judge queen --samples -- '../home/мой run'",
        '../other judge queen --samples -- "$OLDPWD/мой run"',
        "../other judge queen --samples ../home/a.py",
        "sub judge queen --samples -- sh -c 'cat $1; echo lost >$0' ../notes.dat five",
    ],
)
@pytest.mark.toolchain
def test_a_program_finds_its_files_and_changes_none(command, home):
    for suffix, tool in (".js", "node"), (".cpp", "g++"):
        if suffix in command:
            require(tool)
    folder, _, words = command.partition("judge ")
    before = contents(home.parent)
    result = shell(f"cd {folder or '.'}; gridwork judge --json {words}", home)
    assert json.loads(result.stdout)["counterexample"]["got"] == "5\n", result
    assert contents(home.parent) == before


def test_a_crowded_folder_is_as_safe(home):
    for number in range(12):
        with open(home / f"{number}.bin", "wb") as sparse:
            sparse.truncate((32 << 20) * 3**number // 4**number)
    with open(home / "film", "wb") as sparse:
        sparse.truncate(200 << 20)
    (home / "notes.dat").write_bytes(b"x" * 40_000)
    (home / "loop").symlink_to(".")
    script = "for name in *.bin *.dat fil?; do echo lost >$name; done; cat s?b/five"
    result = shell(f"gridwork judge queen --samples --json -- sh -c '{script}'", home)
    assert {run["got"] for run in json.loads(result.stdout)["runs"]} == {"5\n"}
    files = *home.glob("*.bin"), home / "notes.dat", home / "film"
    assert min(path.stat().st_size for path in files) == 40_000
    assert_refused(
        shell("gridwork judge queen -- sh -c 'cat $(echo mlif | rev)'", home),
        "film, which is too large",
    )


def test_messages_name_the_users_file(home):
    (home / "helper.py").write_text("1 / 0")
    shown = shell("gridwork judge queen a.py --samples", home).stdout
    assert f'File "{home / "a.py"}", line 1' in shown and f'File "{home / "helper.py"}"' in shown


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve dance -o f < f", "being read"),
        ("explain dance --html ./f < f", "being read"),
        ("explain dance f --json --html -", "cannot both"),
        ("explain dance f --json --html /dev/stdout", "cannot both"),
        ("judge dance --json --html - -- true", "cannot both"),
        ("judge dance --save f/kept -- touch $PWD/ran", "f/kept: Not a directory"),
        ("judge dance --save f -- true", "not a folder"),
        ("tests dance -o -", "a folder's name"),
    ],
)
def test_a_bad_destination_is_refused_before_any_work(command, cause, tmp_path):
    (tmp_path / "f").write_text(DANCE)
    assert_refused(shell(f"gridwork {command}", tmp_path), cause)
    assert contents(tmp_path) == {"f": DANCE.encode()}


@pytest.mark.parametrize("output", ["/dev/stderr 2", "/dev/stdout 1", "/dev/fd/3 3", "- 1"])
def test_a_stream_is_written_where_it_stands(output, tmp_path):
    (tmp_path / "f").write_text(DANCE)
    (tmp_path / "log").write_text("old\n")
    assert shell(f"gridwork solve dance f -o {output}>>log", tmp_path).returncode == 0
    assert (tmp_path / "log").read_text() == "old\n" + DANCE_ANSWER


def test_a_file_on_standard_output_has_it_to_itself(tmp_path):
    command = [*GRIDWORK, "export", "flood", "--format", "domjudge", "-o", "/dev/stdout"]
    data = subprocess.run(command, capture_output=True).stdout
    assert data[-22:-18] == b"PK\5\6" and zipfile.ZipFile(io.BytesIO(data)).testzip() is None
    for words, told in ("gen dance | gridwork explain dance", "precedes"), ("judge queen", "WA on"):
        result = shell(f"gridwork {words} --html - {'-- echo 1' * ('judge' in words)}", tmp_path)
        assert result.stdout.startswith("<!DOCTYPE") and result.stdout.endswith("</html>\n")
        assert told in result.stderr


@pytest.mark.toolchain
def test_an_older_page_is_never_left_in_silence(tmp_path):
    (tmp_path / "a.py").write_text("print(")
    shell("gridwork statement queen --html a.html", tmp_path)
    shell("gridwork judge queen a.py --html a.html", tmp_path)
    assert "SyntaxError" in (tmp_path / "a.html").read_text()
    (tmp_path / "a.py").write_bytes(problems.load("queen").accepted(".py").read_bytes())
    right = shell("gridwork judge queen a.py --html a.html", tmp_path)
    assert "still the older page" in right.stderr
    slow = shell(
        "gridwork judge queen --time-limit 0.1 --html a.html --save . -- sleep 9", tmp_path
    )
    assert "Saved as" in slow.stdout and slow.stderr == ""
    assert "TLE" in (tmp_path / "a.html").read_text()


def test_a_source_gets_source_files_and_small_neighbours_whatever_words_it_uses(tmp_path):
    names = "board/photo.jpg .cache/a.py env/pyvenv.cfg env/b.py input.txt lib/c.py table.dat"
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "film").write_bytes(bytes(2 << 20))
    text = "import pathlib  # board cache env film\nprint(*sorted(pathlib.Path().rglob('*')))"
    (tmp_path / "a.py").write_text(text)
    assert once(Source(tmp_path / "a.py")).run.output == b"a.py lib lib/c.py table.dat\n"


PROGRAMS = {
    "queen.py": "print(1)",
    "helper.h": "int a;",
    "solution.rb": "puts 1",
    "pasted.txt": "begin writeln(1) end.",
    "run": "#!/bin/sh\necho 1",
}


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        *(("solve dance f -o", name) for name in [*PROGRAMS, "link"]),
        ("explain dance f --html", "queen.py"),
        ("explain dance f --html", "index.html"),
        ("statement dance --html", "index.html"),
        ("editorial dance --hint 1 --html", "notes.txt"),
        ("judge queen queen.py --html", "helper.h"),
        ("export queen --format python --force -o", "queen.py"),
        ("export queen --format polygon --force -o", "queen.py"),
        ("grade queen queen.py --force -o", "link.csv"),
        ("grade queen queen.py --force --feedback", "."),
    ],
)
def test_no_output_replaces_a_program_and_no_page_a_strangers_file(command, kept, tmp_path):
    filled(tmp_path, PROGRAMS | {"f": DANCE, "index.html": "<!DOCTYPE html>", "notes.txt": "a"})
    for name in "link", "link.csv":
        (tmp_path / name).symlink_to("queen.py")
    before = contents(tmp_path)
    assert_refused(gridwork(*command.split(), kept, cwd=tmp_path), "give another name")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("solve dance f -o a.sol", "solve queen g -o a.sol"),
        ("solve queen g -o a.sol", "solve dance f -o a.sol"),
        ("statement dance --html a.html", "explain dance f --html a.html"),
        ("explain dance f --html a.html", "statement dance --html a.html"),
        (
            "export dance --format python --lang ru -o a.py",
            "export queen --format python --force -o a.py",
        ),
    ],
)
def test_an_earlier_result_is_replaced(first, second, tmp_path):
    filled(tmp_path, {"f": DANCE, "g": "1 1 0\n0\n"})
    assert gridwork(*first.split(), cwd=tmp_path).returncode == 0
    before = contents(tmp_path)
    assert gridwork(*second.split(), cwd=tmp_path).returncode == 0 and contents(tmp_path) != before


def test_each_run_starts_among_the_same_files(tmp_path):
    text = """import os, pathlib
print(sorted(os.listdir()), os.listdir(os.environ['TMPDIR']), open('n.json').read())
for name in 'n.json', 'new', os.environ['TMPDIR'] + '/new':
    open(name, 'a').write('1')
os.remove('lib/b.py'), os.rmdir('lib'), os.makedirs('output.txt/deep'), os.chmod('output.txt', 0)"""
    filled(tmp_path, {"a.py": text, "n.json": "5", "lib/b.py": ""})
    with Source(tmp_path / "a.py").prepared(ROOMY) as program:
        runs = [*program.run_each([b""] * 5, ROOMY), program.run(b"", ROOMY)]
        assert program.with_files(Files(None, "output.txt")).run(b"", ROOMY).missing_file
    assert {(run.usage.code, run.output) for run in runs} == {
        (0, b"['a.py', 'lib', 'n.json'] [] 5\n")
    }
