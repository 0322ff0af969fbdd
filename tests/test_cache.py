"""The cache folder saves time, and whatever happens to it changes no result."""

import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import FEW_LANGUAGES, ROOMY, ROOT, filled, gridwork, once, require, shell, suite_texts

from gridwork import problems
from gridwork.judging import generated as judging_cache
from gridwork.running import cache
from gridwork.running.building import Settings
from gridwork.running.cache import DiskCache
from gridwork.running.headers import Headers
from gridwork.running.programs import Source
from gridwork.running.workspace import Host

SEVEN = "#include <bits/stdc++.h>\nint main() { std::cout << 7; }"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWORK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "gridwork-cache"


def everything(name="flood"):
    tests = judging_cache.GeneratedSuite(problems.load(name), store=DiskCache())
    cases = *tests.tests(lambda group: True), *tests.random_cases()
    return [(one.name, one.input, one.expected, one.family, one.group) for one in cases]


def rotate(folder):
    paths = sorted(folder.iterdir())
    for path, data in zip(paths[1:], [path.read_bytes() for path in paths], strict=False):
        path.write_bytes(data)


DAMAGE = {
    "deleted": shutil.rmtree,
    "emptied": lambda folder: [path.write_bytes(b"") for path in folder.iterdir()],
    "altered": lambda folder: [
        path.write_bytes(path.read_bytes().replace(b"1", b"2")) for path in folder.iterdir()
    ],
    "swapped": rotate,
    "half gone": lambda folder: [path.unlink() for path in sorted(folder.iterdir())[::2]],
    "folders": lambda folder: [path.unlink() or path.mkdir() for path in list(folder.iterdir())],
    "a file": lambda folder: shutil.rmtree(folder) or folder.touch(),
}


def test_the_second_time_nothing_is_generated(monkeypatch):
    first = everything()
    assert [one[:3] for one in first[:-150]] == suite_texts("flood")
    for name in "generate", "solve_case", "plan":
        monkeypatch.setattr(f"gridwork.judging.suite.{name}", None)
    assert everything() == first


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_changes_no_test(damage, folder):
    first = everything()
    DAMAGE[damage](folder)
    assert everything() == first


def test_two_judges_can_fill_it_at_once():
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(everything, ["flood"] * 2)
    assert first == second == everything()


def test_a_change_to_the_problems_code_is_noticed(tmp_path):
    shutil.copytree(ROOT / "src/gridwork", tmp_path / "gridwork")
    judge = "python -m gridwork judge queen --test 2 -- echo Wrong Board"
    assert shell(judge, tmp_path).returncode == 0
    code = tmp_path / "gridwork/problems/queen/__init__.py"
    code.write_text(code.read_text().replace('"Wrong Board"', '"No such route"'))
    assert "expected 'No such route'" in shell(judge, tmp_path).stdout


def test_the_size_is_capped_and_the_users_files_are_spared(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    DiskCache().make_room(0)
    (folder / "mine").write_bytes(bytes(9999))
    store = DiskCache()
    for age, key in enumerate("abc"):
        store.put(key, bytes(1000))
        os.utime(store.path_of(key), (age, age))
    assert store.get("a")
    store.put("d", bytes(1000))
    assert [key for key in "abcd" if store.get(key)] == ["a", "c", "d"]
    assert (folder / "mine").exists() and store.size() <= 3500


def test_doctor_shows_the_place_and_size(folder):
    DiskCache().put("a", bytes(3 << 20))
    assert (
        f"Cache: {folder} (3 of at most 1024 MB"
        in gridwork("doctor", env={**os.environ, **FEW_LANGUAGES}).stdout
    )


@pytest.mark.toolchain
def test_a_graded_program_cannot_see_it_even_inside_an_installation(tmp_path, monkeypatch):
    require("bwrap")
    inside = tmp_path / "kit"
    (inside / "bin").mkdir(parents=True)
    (inside / "bin" / "go").touch(0o755)
    monkeypatch.setenv("PATH", str(inside / "bin"), prepend=":")
    monkeypatch.setenv("GRIDWORK_CACHE", str(inside / "cache"))
    (tmp_path / "a.py").write_text(
        f"import os\nos.stat({str(inside / 'bin/go')!r})\nkept = {str(DiskCache().folder)!r}\n"
        "assert not os.path.exists(kept) or not (os.listdir(kept) or os.access(kept, os.W_OK))"
    )
    assert re.search(r"a.py +0 +WA", gridwork("grade", "queen", tmp_path / "a.py").stdout)


@pytest.mark.parametrize(
    ("start", "is_warm"),
    [
        ("#include <bits/stdc++.h>", True),
        ("// a\r\n/* b */\n#include<iostream>\n#include<bits/stdc++.h>", True),
        ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>", False),
        ("//#include <bits/stdc++.h>\n#include <cstdio>\nint a;", False),
        ("/* a */ int a; /* b */\n#include <bits/stdc++.h>", False),
    ],
)
def test_the_header_is_precompiled_only_where_it_changes_nothing(start, is_warm):
    headers, command = Headers(DiskCache()), (sys.executable,)
    assert not headers.find(start.encode(), command)
    headers.request(start.encode(), command)
    headers.make(lambda words, folder: (folder / words[-1]).write_text("compiled"))
    assert bool(Headers(DiskCache()).find(start.encode(), command)) == is_warm
    assert not headers.find(start.encode(), (*command, "-O3"))


@pytest.mark.toolchain
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_compiler_takes_the_header_unless_it_is_damaged(compiler, folder, tmp_path):
    (tmp_path / "a.cpp").write_text(SEVEN)
    host, settings = Host(), Settings(require(compiler), ("-H", "-Winvalid-pch", "-Werror"))
    source = Source(tmp_path / "a.cpp", settings=settings, host=host)

    def headers_read():
        with source.prepared(ROOMY) as program:
            assert program.run(b"", ROOMY).output == b"7"
            return len(re.findall(r"(?m)^\.+ ", program.workspace.warnings))

    cold = headers_read()
    host.precompile()
    assert headers_read() < cold / 3
    with next(folder.glob("*.gch")).open("r+b") as file:
        file.seek(5 << 20)
        file.write(b"damage" * 9999)
    assert headers_read() == cold and host.headers.missing


@pytest.mark.toolchain
def test_a_header_that_the_compiler_refuses_is_given_up(tmp_path):
    (tmp_path / "a.cpp").write_text(SEVEN)
    host = Host()
    source = Source(tmp_path / "a.cpp", settings=Settings(require("clang++")), host=host)
    assert once(source).verdict == "AC"
    host.headers.make(lambda words, folder: (folder / words[-1]).write_text("no header"))
    assert [once(source).verdict for _ in range(2)] == ["AC", "AC"] and not host.headers.missing


@pytest.mark.parametrize(
    "name", ["gridwork-202612301530-backup.zip", f"gridwork-cache/gridwork-{'a' * 32}"]
)
def test_nothing_is_removed_or_written_outside_a_folder_that_it_made(name, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    mine = filled(tmp_path / "cache", {name: bytes(9999)}) / name
    DiskCache().put("a", bytes(1000))
    assert mine.exists() and [one for one in mine.parent.iterdir() if one.is_file()] == [mine]
