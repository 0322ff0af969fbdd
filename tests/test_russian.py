import argparse
import ast
import errno
import inspect
import json
import os
import re
from pathlib import Path

import pytest
from catalogues import CATALOGUES, PACKAGE, messages_in, read
from helpers import DANCE, gridwork, on_a_terminal, solution, warm_shell

from gridwork import InputError, solve_dance
from gridwork.cli import arguments, stdlib_messages
from gridwork.core.files import check_writable
from gridwork.core.messages import Message, Plural, joined
from gridwork.wording.catalogues import for_page, translate
from gridwork.wording.errors import described

# Names, codes and answers, which no language changes.
KEPT = re.compile(
    r"--?[a-z][a-z-]*|\b[A-Z][A-Z_]+\b|[\w-]*\.\w+|\d+-[\w-]+|'[^']*'"
    r"|\{.*?\}|gridwork [a-z]+( .*)?|Wrong.*Board"
    r"|\b(gridwork|dance|flood|queen|random|kattis|icpc|domjudge|polygon|zip|python|cpp|pascal|all|RxC|segment|testlib|hand-ins)\b"
    r"|\b(Python|Java\w*|Rust|Pascal|Kotlin|clang|pypy3|bash|zsh|tcsh|fish|powershell|Tab|Ctrl)\b"
    r"|^ +(--license.*|unknown.*|educational.*|permission|[a-z-]+(?=  ))",
    re.MULTILINE,
)


def english_in(text):
    return re.findall("[A-Za-z]{3,}", KEPT.sub("", text))


def placeholders(text):
    return sorted(set(re.findall(r"\{[^{}]*\}|%(?:\(\w+\))?[a-z]", text)))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parent.name)
def test_every_message_is_translated(path):
    entries, wanted = (
        [one for one in catalogue if one.id]
        for catalogue in (read(path), messages_in(CATALOGUES[path]))
    )
    found, needed = (
        {one.id: {name for name, _ in one.locations} for one in some} for some in (entries, wanted)
    )
    assert found == needed, "run `make catalogues`"
    for entry in entries:
        assert not entry.fuzzy and len(forms(entry.string)) == (3 if entry.pluralizable else 1)
        for form in forms(entry.string):
            assert form and placeholders(form) == placeholders(forms(entry.id)[-1]), entry.id


def test_every_template_is_a_literal_that_babel_found():
    known = {form for path in CATALOGUES for entry in read(path) for form in forms(entry.id)}
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "core/messages.py"}:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", "") in ("Message", "Plural", "N_")
                and ast.unparse(node) != "Message(template, **values)"
            ):
                assert {ast.literal_eval(one) for one in node.args} <= known, (path, node.lineno)
    for path in PACKAGE.rglob("*.js"):
        assert set(re.findall(r'\b_\(\s*"(.*?)"\s*[,)]', path.read_text("utf-8"))) <= known, path


def test_argparse_still_says_what_is_listed():
    source = inspect.getsource(argparse)
    for text in stdlib_messages.ARGPARSE:
        assert forms(text)[0].strip() in source


@pytest.mark.parametrize(
    ("count", "words"),
    [(1, "новая яма"), (2, "новые ямы"), (5, "новых ям"), (21, "новая яма"), (111, "новых ям")],
)
def test_plural_forms(count, words):
    pits = Plural(
        "The water now touches {count} new pit: {pits}.",
        "The water now touches {count} new pits: {pits}.",
    )
    assert f" {count} {words}: {{x}}." in translate(pits.of(count, pits="{x}"), "ru")


def test_decimals_have_a_comma_and_pages_group_long_numbers():
    figures = Message("{a:.3f} {b:g} {c} {d}", a=0.028, b=1.5, c=250_000, d="1234.5")
    assert translate(figures, "ru") == "0,028 1,5 250000 1234.5"
    assert for_page(joined([figures]), "ru") == "0,028 1,5 250\xa0000 1234.5"
    assert for_page(joined([figures]), "en") == "0.028 1.5 250,000 1234.5"


def test_users_text_is_never_translated():
    assert translate("valid", "ru") == "valid" != translate(Message("valid"), "ru")
    assert translate(Message("Wrote {path}", path="valid"), "ru").endswith(" valid")


@pytest.mark.parametrize("command", ["", *arguments._COMMANDS])
def test_help(command):
    result = gridwork(*command.split(), "--help", "--lang", "ru")
    assert result.stdout.startswith("использование: ") and english_in(result.stdout) == []


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "solve",
        "solve 1",
        "solve dance 1 2",
        "solve dance 404",
        "solve dance -o",
        "judge dance --files 1",
        "judge dance --time-limit 0",
        "judge dance 1.py --save 1.kept",
        "judge queen -- sh -c 'kill -SEGV $$'",
        "judge queen --time-limit 0.1 -- sleep 9",
        "validate dance 1.in 1.py",
        "solve dance 1.py",
        "solve queen 1.in",
        "gen flood --list | cut -c17-",
        "gen queen --list | cut -c17-",
        "gen dance --list | cut -c17-",
        "gen dance --size 1x1",
        "gen dance | gridwork explain dance --cell 1,1",
        "gen flood shallow | gridwork explain flood --cell 1,1 --cell 4,5",
        "gen queen walk | gridwork explain queen --cell 1,1",
        "gen queen k-zero | gridwork explain queen",
        "export flood --format domjudge -o 1.zip",
    ],
)
def test_no_english_is_left(command, tmp_path, inline):
    (tmp_path / "1.in").write_text(DANCE)
    (tmp_path / "1.py").write_bytes(solution("dance", "minima_only.py").read_bytes())
    result = warm_shell(f"gridwork {command}", tmp_path, GRIDWORK_LANG="ru")
    shown = result.stdout + result.stderr
    assert "ование: ование" not in shown
    assert re.search("[а-я]", shown) and english_in(shown) == []


def test_who_chooses_the_language():
    def piped(*words, **variables):
        return gridwork(*words, env={**os.environ, **variables}).stdout

    russian = "ферз"
    assert russian not in piped("list", LANG="ru_RU.UTF-8")
    assert russian in on_a_terminal("list", LANG="ru_RU.UTF-8")
    assert russian not in on_a_terminal("list", LANG="ru_RU.UTF-8", LC_ALL="de_DE")
    assert russian not in on_a_terminal("list", LANG="ru_RU.UTF-8", GRIDWORK_LANG="en")
    assert russian in piped("list", GRIDWORK_LANG="ru")
    assert russian in piped("--lang=ru", "list", GRIDWORK_LANG="en")
    assert russian not in piped("list", "--lang", "en", GRIDWORK_LANG="ru")
    assert '"got": "--lang ru\\n"' in piped(
        "judge", "queen", "--json", "--", "echo", "--lang", "ru"
    )


def test_a_package_depends_on_the_option_alone(tmp_path):
    for setting in "en", "ru":
        warm_shell(
            f"gridwork export flood --format domjudge -o {setting}", tmp_path, GRIDWORK_LANG=setting
        )
    assert (tmp_path / "en").read_bytes() == (tmp_path / "ru").read_bytes()


def test_answers_codes_and_the_library_stay_english(monkeypatch):
    board = "1 2 1\n5 5\n"
    assert gridwork("solve", "queen", "--lang", "ru", stdin=board).stdout == "Wrong Board\n"
    (fault,) = json.loads(
        gridwork("explain", "queen", "--json", "--lang", "ru", stdin=board).stdout
    )["faults"]
    assert fault["rule"] == "repeat" and "(строка 1, столбец 2)" in fault["reason"]
    monkeypatch.setenv("GRIDWORK_LANG", "ru")
    with pytest.raises(InputError, match="height 1 is repeated"):
        solve_dance([[1, 1], [2, 3]])


def test_a_vague_error_of_windows_keeps_the_systems_words(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EINVAL, "Запрещено групповой политикой")

    monkeypatch.setattr(Path, "touch", refuse)
    with pytest.raises(OSError) as raised:
        check_writable(tmp_path / "marks.csv")
    assert described(raised.value) == f"{tmp_path / 'marks.csv'}: Запрещено групповой политикой"
    plain = described(OSError(errno.EINVAL, os.strerror(errno.EINVAL)))
    assert plain.template == "Invalid argument"  # so it is still translated
