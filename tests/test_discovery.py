"""Tools where Windows's IDEs put them. Each tool here is a shell script that stands in for one."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import assert_refused, gridwork, judge, once, require
from test_languages import tool

from gridwork import problems
from gridwork.judging.protocol import Unsupported
from gridwork.running import building
from gridwork.running.building import Settings
from gridwork.running.discovery import find_tools
from gridwork.running.programs import Source

SEVEN = '#include <cstdio>\nint main() { puts("7"); }'
USUAL_PATH = os.environ["PATH"]
# This follows pabcnetc_clear/ConsoleCompiler.cs: directives come first, and errors go to stdout.
PASCAL_ABC = r"""
[ "$1" = /Version: ] && echo 3.10.3 && exit
while expr "$1" : '/[A-Za-z]*:' >/dev/null; do shift; done
[ $# = 1 ] && [ -f "$1" ] || exit 4
if line=$(grep -n oops "$1"); then
  echo Compile errors:; echo "[${line%%:*},3] $1: Unknown name"; exit 1
fi
echo 'class P { static void Main() { System.Console.Write(7); } }' >seven.cs
mcs seven.cs -out:"${1%.pas}.exe" && echo OK
"""
# This follows Microsoft's reference for cl: INCLUDE and LIB name the folders, and /Fe the output.
CL = r"""
[ $# = 0 ] && echo "Microsoft (R) C/C++ Optimizing Compiler Version 19.44.35207" >&2 && exit
IFS=';'
for folder in $INCLUDE $LIB; do [ -d "$folder" ] || exit 2; done
case "$INCLUDE $LIB" in *10.0.22621.0/ucrt*10.0.22621.0/um/x64) ;; *) exit 2;; esac
for word; do case $word in /Fe*) output=${word#/Fe};; esac; done
exec g++ -w -Dscanf_s=scanf "$1" -o "$output"
"""


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """A drive with Windows's variables pointing into it, and nothing on PATH."""
    for name, folder in {
        "PROGRAMFILES": "Program Files",
        "PROGRAMFILES(X86)": "Program Files (x86)",
        "LOCALAPPDATA": "Users/Иван Петров/AppData/Local",
        "SYSTEMDRIVE": "",
    }.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    return tmp_path


def installed(disk, path, script=""):
    (disk / path).parent.mkdir(parents=True, exist_ok=True)
    return tool(
        (disk / path).parent, Path(path).name, f"export PATH=$PATH:'{USUAL_PATH}'\n{script}"
    )


def source(folder, name, text, **options):
    (folder / "work").mkdir(exist_ok=True)
    (folder / "work" / name).write_text(text)
    return Source(folder / "work" / name, **options)


@pytest.mark.parametrize(
    "path",
    [
        "Program Files/CodeBlocks/MinGW/bin/g++",
        "Program Files (x86)/Dev-Cpp/MinGW64/bin/g++",
        "Program Files (x86)/Embarcadero/Dev-Cpp/TDM-GCC-64/bin/g++",
        "Program Files/JetBrains/CLion 2025.2.1/bin/mingw/bin/g++",
        "Users/Иван Петров/AppData/Local/Programs/CLion/bin/mingw/bin/g++",
        "Users/Иван Петров/AppData/Local/Microsoft/WinGet/Packages/"
        "BrechtSanders.WinLibs.X/mingw64/bin/g++",
        "msys64/ucrt64/bin/g++",
        "lazarus/fpc/3.2.2/bin/x86_64-win64/fpc",
        "FPC/3.2.2/bin/i386-win32/fpc",
        "Program Files (x86)/PascalABC.NET/pabcnetcclear",
    ],
)
def test_a_tool_inside_an_ide_is_found(path, disk):
    assert [installed(disk, path)] == list(find_tools([Path(path).name]))


def test_free_pascals_gcc_does_not_hide_a_real_one(disk, monkeypatch):
    folder = Path(installed(disk, "FPC/3.2.2/bin/i386-win32/gcc")).parent
    (folder / "fpc.exe").touch()
    monkeypatch.setenv("PATH", str(folder))
    assert [installed(disk, "Program Files/CodeBlocks/MinGW/bin/gcc")] == list(find_tools(["gcc"]))


def test_a_tool_runs_with_its_own_folder_on_path_and_the_doctor_tries_it(disk):
    real = shutil.which("g++", path=USUAL_PATH) or pytest.skip("g++ is not on PATH")
    installed(disk, "Program Files/CodeBlocks/MinGW/bin/helper", f'exec {real} "$@"')
    found = installed(disk, "Program Files/CodeBlocks/MinGW/bin/g++", 'exec helper "$@"')
    installed(
        disk, "FPC/3/bin/i386-win32/fpc", '[ "$1" = -iV ] && echo 3 || { echo No unit; exit 1; }'
    )
    assert once(source(disk, "a.cpp", SEVEN)).verdict == "AC"
    shown = " ".join(gridwork("doctor").stdout.split())
    assert f"{found} it built and ran" in shown and "NOT build and run a program: No unit" in shown


def test_a_variable_keeps_the_choice_of_a_tool(tmp_path, monkeypatch):
    program = source(tmp_path, "a.py", "print(8)")
    script = f'echo \'print(7)\' >"$3"; exec {require("python3")} "$@"'
    monkeypatch.setenv("GRIDWORK_PYTHON", tool(tmp_path, "mine", script))
    assert once(program).verdict == "AC"
    assert once(Source(program.path, settings=Settings("python3"))).verdict == "WA"
    monkeypatch.setenv("GRIDWORK_PYTHON", "nowhere")
    assert_refused(gridwork("judge", "queen", program.path), "GRIDWORK_PYTHON", "nowhere")


@pytest.mark.toolchain
def test_pascalabc_builds_what_free_pascal_refuses(disk, monkeypatch):
    monkeypatch.setenv("PATH", USUAL_PATH)
    require("fpc"), require("mcs")
    installed(disk, "Program Files (x86)/PascalABC.NET/pabcnetcclear", PASCAL_ABC)
    assert once(source(disk, "a.pas", "begin write(8) end.")).run.output == b"8"
    assert (
        once(source(disk, "a.pas", "begin\nfor var i := 7 to 7 do Print(i)\nend.")).verdict == "AC"
    )
    report = judge(problems.load("queen"), source(disk, "a.pas", "begin\nPrint(1);\noops\nend."))
    assert "[3,3] a.pas: Unknown name" in report.view.compiler_output and not report.findings


@pytest.mark.toolchain
def test_visual_studio_builds_what_gcc_refuses(disk, monkeypatch):
    monkeypatch.setenv("PATH", USUAL_PATH)
    studio, kit = "Студия/VC/Tools/MSVC/14.44.35207", "Program Files (x86)/Windows Kits/10"
    installed(disk, f"{studio}/bin/Hostx64/x64/cl", CL)
    script = f'case "$*" in *VC.Tools*installationPath*) echo "{disk}/Студия";; esac'
    installed(disk, "Program Files (x86)/Microsoft Visual Studio/Installer/vswhere", script)
    folders = [f"{studio}/include", f"{studio}/lib/x64", f"{kit}/Include/10.0.9600.0/ucrt"]
    folders += [f"{kit}/Include/10.0.22621.0/{part}" for part in ("ucrt", "um", "shared")]
    for folder in *folders, *(f"{kit}/Lib/10.0.22621.0/{part}/x64" for part in ("ucrt", "um")):
        (disk / folder).mkdir(parents=True)
    program = source(disk, "a.cpp", SEVEN.replace("puts", 'scanf_s(" "); puts'))
    assert once(program).verdict == "AC"
    with pytest.raises(Unsupported):
        once(program.with_checks())


@pytest.mark.toolchain
def test_mingw_links_under_a_path_with_a_space(tmp_path):
    """MinGW's own rule for its manifest is given to this system's g++, with the path split."""
    (folder := tmp_path / "Иван Петров").mkdir()
    (tmp_path / "specs").write_text("*endfile:\n+ %:if-exists(default-manifest.o%s)\n")
    script = f'LIBRARY_PATH="{folder}" exec {require("g++")} -specs={tmp_path}/specs "$@"'
    (folder / "default-manifest.o").write_text("this fails the link, as a split path does")
    settings = Settings(tool(tmp_path, "mingw", script))
    assert once(source(tmp_path, "a.cpp", SEVEN, settings=settings)).verdict == "AC"


def test_a_new_executable_is_moved_when_the_antivirus_lets_go_with_its_lines(tmp_path, monkeypatch):
    script = f'mkdir -p gridwork-program.dSYM; exec {require("g++")} "$@"'
    program = source(tmp_path, "a.cpp", SEVEN, settings=Settings(tool(tmp_path, "apple", script)))
    replace, refusals = Path.replace, [PermissionError()] * 3

    def held(path, target):
        if path.name == "gridwork-program" and refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(building, "_RENAME_PAUSES", [0] * 3)
    with program.prepared(limits := once(program).limits) as built:
        assert built.run(b"", limits).output == b"7\n" and not refusals
        assert Path(built.command[0] + ".dSYM").is_dir()
