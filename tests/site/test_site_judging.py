"""The site gives the command's verdicts, and a limit of the browser is never the pupil's."""

import json
from contextlib import nullcontext

import pytest
from helpers import ROOT, gridwork, solution
from site_fixtures import BITS, UNLIMITED

from bench.site_driver import BUILT, throttled
from gridwork import problems

PYTHON, CPP = (solution("queen", name).read_text() for name in ("queen.py", "queen.cpp"))
HASHES = """async (paths) => {
  const { fetch } = self;
  self.fetch = async (url) => {
    const { body } = await fetch(paths[String(url).replace(/.*\\//, "")]);
    const type = String(url).endsWith(".wasm") ? "application/wasm" : "text/javascript";
    const unpacked = body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked, { headers: { "Content-Type": type } });
  };
  const load = async (name) => import(URL.createObjectURL(await (await self.fetch(name)).blob()));
  const { loadPyodide } = await load("pyodide.mjs");
  const createPyodideModule = (await load("pyodide.asm.mjs")).default;
  const pyodide = await loadPyodide({ indexURL: location.origin, createPyodideModule });
  for (const name of ["libraries.zip", "gridwork.zip"]) {
    pyodide.unpackArchive(await (await self.fetch(name)).arrayBuffer(), "zip");
  }
  self.fetch = fetch;
  return pyodide.runPython(`
import hashlib, json
from gridwork import problems
from gridwork.judging import suite
json.dumps({
    problem: [f"{hashlib.sha256(text + answer).hexdigest()[:16]} {name}"
              for name, text, answer in suite.texts(problems.load(problem))]
    for problem in problems.names()
})`);
}"""
FORMATS = 'void f(long long a) {\nscanf("%I64d", &a);\nprintf("%d", a); }'


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def test_every_suite_has_the_committed_hashes(pupil_at, server):
    page = pupil_at("queen").page.context.new_page()
    page.goto(server.url)  # a problem's page would be loading its judge through the script's fetch
    page.locator(".card").first.wait_for()
    paths = {path.stem: path.relative_to(BUILT).as_posix() for path in BUILT.glob("*/*.gzip")}
    found = json.loads(page.evaluate(HASHES, paths))
    page.close()
    hashes = ROOT / "tests" / "hashes"
    assert found == {
        name: (hashes / f"{name}.txt").read_text().splitlines() for name in problems.names()
    }


@pytest.mark.firefox
@pytest.mark.parametrize("name", problems.names())
def test_both_models_get_100_also_on_a_slow_computer(name, pupil_at, engine):
    """Chromium plays the slow computer, and Firefox the quick one."""
    pupil = pupil_at(name)
    for suffix in ".py", ".cpp":
        pupil.write(problems.load(name).accepted(suffix).read_bytes(), f"a{suffix}")
        assert pupil.press("Run").startswith("AC")  # The tools load at full speed.
        with throttled(4) if engine.browser_type.name == "chromium" else nullcontext():
            assert pupil.press("Judge").endswith("100 of 100")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", solution("queen", "equal_numbers.py").read_text()),
        ("a.py", "print(end='Введите: ')\n" + PYTHON),
        ("a.py", PYTHON + "input()\n"),
        ("a.py", "def f():\n    f()\nf()"),
        ("a.py", "x = 1\nprint("),
        ("a.cpp", solution("queen", "short_places.cpp").read_text()),
        ("a.cpp", BITS + changed(CPP, "a.number < b", "a.number <= b")),
        ("a.cpp", changed(CPP, 'scanf("%d %d', 'scanf_s("%d %d')),
        ("a.cpp", CPP + FORMATS),
    ],
    ids=["known", "prompt", "pause", "recursion", "syntax", "short", "order", "scanf_s", "formats"],
)
def test_a_wrong_program_gets_the_commands_verdict_and_findings(name, text, pupil_at, tmp_path):
    (tmp_path / name).write_text(text)
    wanted = json.loads(gridwork("judge", "queen", tmp_path / name, "--json").stdout)
    pupil = pupil_at("queen")
    assert pupil.judge(tmp_path / name).startswith(wanted["verdict"])
    assert pupil.findings == [found["kind"] for found in wanted["findings"]]
    if lines := [found["line"] for found in wanted["findings"] if found["line"]]:
        assert f"Go to line {lines[0]}" in pupil.results
    assert wanted["verdict"] != "CE" or pupil.marked


def test_a_failure_on_numbers_past_32_bits_is_diagnosed(pupil_at):
    pupil = pupil_at("flood")  # NumPy's default integer has only 32 bits in a browser
    assert pupil.judge(solution("flood", "wall_depth.py")).startswith("WA")
    assert pupil.findings == ["known-mistake", "repair"]


@pytest.mark.parametrize("board", ["int a[3][3];", "vector<vector<int>> a(3, vector<int>(3));"])
def test_an_index_out_of_bounds_in_cpp_names_its_line(board, pupil_at):
    reading = "for (int i = 0; i < m * n; i++) cin >> a[i / n][i % n];"
    pupil = pupil_at("queen")
    start = f"{BITS}using namespace std;\n{board}\nint main() {{ int m, n, k; cin >> m >> n >> k;"
    pupil.write(f"{start}\n{reading}\ncout << a[0][0]; }}", "a.cpp")
    pupil.press("Judge")
    assert "memory-error" in pupil.findings and pupil.marked == [reading]
    assert "queen.cpp, line 5: Index 3 is out of bounds" in pupil.results


READ = "sys.stdin.buffer.read()"
DEEP = UNLIMITED + "{}\ndef f(n): return n and f(n - 1)\nf(90000)\n"
HABITS = {
    "files": "import sys; sys.stdin = open('input.txt'); sys.stdout = open('output.txt', 'w')\n"
    + PYTHON,
    "open(0)": changed(PYTHON, READ, "open(0).read()"),
    "os.read": "import os\n" + changed(PYTHON, READ, "os.read(0, os.fstat(0).st_size)"),
    "recursion": DEEP.format("") + PYTHON,
    "lru_cache": DEEP.format("@functools.lru_cache(None)") + PYTHON,
    "thread": "import threading, resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\n"
    + changed(
        PYTHON, "\nmain()", "\nthreading.stack_size(1 << 26); threading.Thread(target=main).start()"
    ),
    "vandal": "import builtins, math, os, sys\n"
    "assert math.pi > 3 and abs(-1) == 1 and sys.getrecursionlimit() == 1000 and not os.listdir()\n"
    + PYTHON
    + "math.pi = 0; builtins.abs = None; sys.setrecursionlimit(99); open('junk', 'w'); os.close(0)",
    "freopen.cpp": changed(CPP, "int m, n, k;", 'freopen("input.txt", "r", stdin); int m, n, k;'),
    "recursion.cpp": "int f(int n) { volatile int a = 0; return n ? f(n - 1) + a : 0; }\n"
    + changed(CPP, "int m, n, k;", "int m, n, k = f(300000); if (k) return 1;"),
}


@pytest.mark.firefox
@pytest.mark.parametrize("habit", HABITS)
def test_contestants_habits_work_and_each_run_starts_clean(habit, pupil_at):
    pupil = pupil_at("queen")
    pupil.write(HABITS[habit], habit if habit.endswith(".cpp") else "a.py")
    assert pupil.press("Run").startswith("AC: passed 3 chosen tests"), pupil.results


OLD_CPP = {
    "pointer": changed(CPP, "int m, n, k;", "char s[9]; if (false) cin >> s + 1; int m, n, k;"),
    "global": changed(CPP, "int main() {", "int size;\nint main() { size = 0;"),
}


@pytest.mark.parametrize("habit", OLD_CPP)
def test_cpp_that_needs_an_older_standard_builds(habit, pupil_at):
    pupil = pupil_at("queen")
    pupil.write(BITS + OLD_CPP[habit], "a.cpp")
    assert pupil.press("Run").startswith("AC"), pupil.results
    pupil.write(BITS + changed(OLD_CPP[habit], "int m, n, k;", "int m, n, k; typo;"), "a.cpp")
    assert pupil.press("Run").startswith("CE")
    assert "typo" in pupil.results and "1 error generated" in pupil.results


@pytest.mark.firefox
@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("a.py", "import sys\nprint('so far', file=sys.stderr)\nwhile True: pass", "TLE"),
        ("a.py", "import sys\nprint('so far', file=sys.stderr)\nsum(range(10**12))", "TLE"),
        ("a.py", "while True: print('x' * 9999)", "OLE"),
        ("a.py", "import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()", "MLE"),
        ("a.py", "a = [0] * 10**10", "MLE"),
        ("a.py", "a = []\nwhile True: a.append([0] * 10**6)", "MLE"),
        (
            "a.cpp",
            BITS + 'int main() { std::cerr << "so far"; for (volatile int i;;) i = 0; }',
            "TLE",
        ),
        ("a.cpp", BITS + "int main() { for (std::string s(999, 'x');;) std::cout << s; }", "OLE"),
        (
            "a.cpp",
            "int f(int n) { volatile int a = n; return f(a) + a; } int main() { return f(0); }",
            "MLE",
        ),
        (
            "a.cpp",
            BITS + "std::list<std::string> a; int main() { for (;;) a.emplace_back(1 << 20, 1); }",
            "MLE",
        ),
    ],
    ids=range(10),
)
def test_an_endless_program_gets_its_verdict_and_leaves_the_page_usable(
    name, text, verdict, pupil_at
):
    pupil = pupil_at("queen")
    pupil.write(text, name)
    pupil.page.get_by_label("What to run on").select_option("own")
    assert pupil.press("Run").startswith(verdict), pupil.results
    assert ("so far" in text) == ("so far" in pupil.results)
    pupil.page.get_by_label("What to run on").select_option("samples")
    pupil.write(PYTHON if name == "a.py" else CPP, name)
    assert pupil.press("Run").startswith("AC")


def test_an_endless_loop_is_diagnosed_after_its_time_has_run_out(pupil_at):
    pupil = pupil_at("queen")
    pupil.write("n = 0\nwhile n < 5: pass")
    assert pupil.press("Judge").startswith("TLE") and pupil.findings == ["endless-loop"]


@pytest.mark.firefox
def test_stop_answers_at_once_and_the_next_judging_works(pupil_at):
    pupil = pupil_at("queen")
    pupil.write("while True: pass")
    pupil.button("Judge").click()
    pupil.page.get_by_text("running the tests").wait_for()
    assert pupil.press("Stop") == "Stopped."
    pupil.write(PYTHON)
    assert pupil.press("Run").startswith("AC")


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [("a.py", PYTHON, "[cell] > 0", "[cell] > 1"), ("a.cpp", CPP, "number > 0", "number > 1")],
    ids=["python", "cpp"],
)
def test_a_slips_line_is_marked_and_its_fix_takes_a_click(name, text, old, new, pupil_at):
    pupil = pupil_at("queen")
    pupil.write(changed(text, old, new), name)
    pupil.press("Judge")
    assert pupil.findings == ["repair"] and [new in line for line in pupil.marked] == [True]
    assert "\n+ " not in pupil.results
    pupil.page.get_by_text("Show the fix").click()
    assert "\n+ " in pupil.results
