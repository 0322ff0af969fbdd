"""From the files that a class has sent to its programs and their parts. Nothing is run here."""

import io
import os
import tarfile
import zipfile

import pytest
from helpers import filled, solution, zipped

from gridwork import InputError
from gridwork.grading import collecting
from gridwork.grading.collecting import Collection
from gridwork.grading.pupils import Grounds
from gridwork.grading.submissions import sort_out

MAIN = "int main() {}"


def found(folder, *names):
    """The programs with their parts, and the causes of skipping, by short names."""
    collection = Collection([folder / name for name in names])
    submissions, skipped, *_ = sort_out(collection, Grounds())
    start = len(folder.as_posix()) + 1
    programs = {one.program.name[start:]: [p[start:] for p in one.parts] for one in submissions}
    return programs, {one.name[start:]: one.cause for one in skipped}


def test_a_project_is_one_program(tmp_path):
    files = {
        "ivanov/Queen/Queen.cpp": f'#include "pch.h"\n{MAIN}',
        "ivanov/Queen/pch.h": "",
        "ivanov/Queen/pch.cpp": '#include "pch.h"',
        "petrov/Program.cs": "",
        "petrov/Properties/AssemblyInfo.cs": "",
        "sidorov/main.py": "import solve\nfrom tools.grid import a",
        "sidorov/solve.py": "import os, deep",
        "sidorov/deep.py": "text = input()",
        "sidorov/tools/grid.py": "",
        "sidorov/my env/pyvenv.cfg": "",
        "sidorov/my env/bin/activate_this.py": "",
        "yudin/a.pas": "uses Sorts; begin end.",
        "yudin/sorts.pas": "{ a }\nunit sorts;",
    }
    for root in filled(tmp_path / "a", files), filled(tmp_path / "b", {"z": ""}):
        if root.name == "b":
            root = filled(root, {"z.zip": zipped(files)}) / "z.zip"
        programs, skipped = found(root, ".")
        assert programs == {
            "ivanov/Queen/Queen.cpp": ["ivanov/Queen/pch.cpp", "ivanov/Queen/pch.h"],
            "petrov/Program.cs": [],
            "sidorov/main.py": [f"sidorov/{one}.py" for one in ("deep", "solve", "tools/grid")],
            "yudin/a.pas": ["yudin/sorts.pas"],
        }
        assert list(skipped) == ["petrov/Properties/AssemblyInfo.cs", "sidorov/my env"]


def test_classmates_in_one_folder_share_only_what_cannot_be_run(tmp_path):
    files = {"a.cpp": f'#include "shared.h"\n{MAIN}', "a.h": "", "b.cpp": MAIN, "shared.h": ""}
    files |= {"main.py": "import ivanov", "petrov.py": "import ivanov", "ivanov.py": "input()"}
    programs, skipped = found(filled(tmp_path, files | {".git/hook.py": ""}), ".", "a.cpp")
    assert programs.pop("a.cpp") == ["shared.h"] and list(skipped) == [".git", "a.h"]
    assert programs == {name: [] for name in ("b.cpp", "ivanov.py", "main.py", "petrov.py")}


def test_moodles_online_text_is_a_program(tmp_path):
    page = "<html><body><p>if 1 &lt; 2:<br>&nbsp; print(<b>'a'</b>)</p><p>pass</p></body></html>"
    filled(tmp_path, {"Lee_7_assignsubmission_onlinetext/onlinetext.html": page})
    (one,) = sort_out(Collection([tmp_path]), Grounds()).submissions
    assert one.files == {"onlinetext.txt": b"\nif 1 < 2:\n  print('a')\npass"}


def test_a_source_is_told_from_its_text_if_its_name_does_not_say(tmp_path):
    files = {"a.cpp.txt": "", "Иванов queen.txt": "begin end.", "Петров И. queen": "print(input())"}
    files |= {"notes.txt": "Hello.", "input.txt": "5", "a.out": "\0print(", "binary": "\0print("}
    submissions, skipped, *_ = sort_out(Collection([filled(tmp_path, files)]), Grounds())
    assert [one.program.language for one in submissions] == ["C++", "Pascal", "Python"]
    assert len(skipped) == 4


@pytest.mark.parametrize("name", ["runs.tgz", "runs.tar.gz"])
def test_a_tar_archive(name, tmp_path):
    with tarfile.open(tmp_path / name, "w:gz") as archive:
        for inner, kind in [
            ("../Ёж.py", tarfile.REGTYPE),
            ("link.py", tarfile.SYMTYPE),
            ("nobody", tarfile.DIRTYPE),
        ]:
            entry = tarfile.TarInfo(inner)
            entry.type = kind
            archive.addfile(entry, io.BytesIO())
    programs, skipped = found(tmp_path, name)
    assert list(programs) == [f"{name}/Ёж.py"]
    assert list(skipped.values()) == ["a link", "an empty folder"]
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:60])
    with pytest.raises(InputError, match="damaged"):
        found(tmp_path, name)


def test_files_that_are_never_read_do_not_count_towards_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_UNPACKED_MEGABYTES", 1)
    filled(tmp_path, {"a.zip": zipped({"a.py": "", "a.sdf": "0" * (2 << 20), "b.7z": ""})})
    programs, skipped = found(tmp_path, "a.zip")
    assert list(programs) == ["a.zip/a.py"] and skipped["a.zip/b.7z"].startswith("unpack this")


def test_zips_as_people_make_them(tmp_path):
    windows = zipfile.ZipInfo("......\\a.pas")
    windows.create_system = 0
    files = {
        windows: "",
        "../../up.py": "",
        "__MACOSX/._up.py": "",
        "venv/a.py": "",
        "venv/b.py": "",
        "big.py": "#" * (2**20 + 1),
        "inner.zip": zipped({"c.py": "", "deep.zip": zipped({"d.py": ""})}),
        "odd.zip": zipped({"e.py": ""}, zipfile.ZIP_BZIP2),
        "broken.zip": "",
    }
    data = zipped(files).replace(b"......", "Петров".encode("cp866"))
    programs, skipped = found(filled(tmp_path, {"z.zip": data}), "z.zip")
    assert list(programs) == ["z.zip/inner.zip/c.py", "z.zip/up.py", "z.zip/Петров/a.pas"]
    assert [cause[:11] for cause in skipped.values()] == [
        "hidden, or ",
        "larger than",
        "the archive",
        "unpack this",
        "it has a pa",
        "hidden, or ",
    ]


@pytest.mark.posix
def test_links_and_pipes_in_a_folder_are_skipped(tmp_path):
    (tmp_path / "link.py").symlink_to(solution("queen", "queen.py"))
    os.mkfifo(tmp_path / "pipe.py")
    programs, skipped = found(tmp_path, ".")
    assert (programs, list(skipped)) == ({}, ["link.py", "pipe.py"])
    assert found(tmp_path, "link.py") == ({"link.py": []}, {})


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_UNPACKED_MEGABYTES", 1)
    monkeypatch.setattr(collecting, "MOST_FILES", 2)
    filled(tmp_path, {name: zipped({"a.py": "#" * 600_000}) for name in ("a.zip", "b.zip")})
    assert found(tmp_path, "a.zip") == ({"a.zip/a.py": []}, {})
    with pytest.raises(InputError, match=r"b\.zip: too large"):
        found(tmp_path, "a.zip", "b.zip")
    filled(tmp_path, {"one/many.zip": zipped(dict.fromkeys("abc", "")), "one/x.py": ""})
    programs, skipped = found(tmp_path, "one")
    assert list(programs) == ["one/x.py"] and skipped["one/many.zip"].startswith("too large")
    with pytest.raises(InputError, match="more than 2 files"):
        found(tmp_path, ".")
