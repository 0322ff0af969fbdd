"""Whose each file is. No row may ever hold two pupils. Nothing is run here."""

import random
import re
import struct
import zipfile
import zlib

import pytest
from helpers import filled, zipped

from gridwork import InputError
from gridwork.grading.class_list import read_class_list
from gridwork.grading.collecting import Collection
from gridwork.grading.pupils import Grounds
from gridwork.grading.submissions import sort_out
from gridwork.problems.mentions import our_mentions

MAIN = "int main() {} // print(input())"
EJUDGE = "contest_5_20260101120000"


def sorted_out(root, files, **grounds):
    """Return each file's row, and all the rows with their doubts."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, MAIN)
    if root.suffix == ".zip":
        filled(root.parent, {root.name: zipped(files)})
    else:
        filled(root, files)
    submissions, _, rows, senders = sort_out(Collection([root]), Grounds(**grounds))
    named = senders | {one.program.name: one.pupil for one in submissions}
    return {name[len(root.as_posix()) + 1 :]: pupil for name, pupil in named.items()}, rows


def own_rows(*names):
    return {name: name.rpartition("/")[2] for name in names}


@pytest.mark.parametrize(
    "pupils",
    [
        {
            "Иванов Иван_104_assignsubmission_file_/queen.py": "Иванов Иван",
            "Иванов Иван_104_assignsubmission_file_/sub/mine (1).py": "Иванов Иван",
            "Anna Lee_105_assignsubmission_file/a.py": "Anna Lee (105)",
            "Anna Lee_106_assignsubmission_file_a.py": "Anna Lee (106)",
            "Oleg_107_assignsubmission_onlinetext/onlinetext.html": "Oleg",
            "Kim_108_assignsubmission_file/essay.docx": "Kim",
        },
        {
            "CS-queen-31/Anna Lee_7_assignsubmission_file/a.py": "Anna Lee",
            "CS-flood-32/Anna Lee_91_assignsubmission_file/b.py": "Anna Lee",
        },
        {
            "9A/Anna Lee_7_assignsubmission_file/queen.py": "9A/Anna Lee",
            "9B/Anna Lee_91_assignsubmission_file/flood.py": "9B/Anna Lee",
        },
        {
            f"{EJUDGE}/A/5-000012-Петров-Водкин%20Кузьма-20260101113000.py": "Петров-Водкин Кузьма",
            f"{EJUDGE}/B/5-000016-Петров-Водкин%20Кузьма-20260101113500.py": "Петров-Водкин Кузьма",
            f"{EJUDGE}/B/000013-17-user01-B-python3.py": "user01",
            f"{EJUDGE}/A/000014-17-user01-A-g%2b%2b.cpp": "user01",
            f"{EJUDGE}/A/sidorov/5-000015-20260101113000.py": "sidorov",
            f"{EJUDGE}/5-000017-team-A-20260101113000.py": "team-A",
            f"{EJUDGE}/5-000018-team-B-20260101113000.py": "team-B",
        },
        {
            "leeanna_LATE_1201_88001_queen-1.py": "leeanna",
            "leeanna_1201_88002_b.py": "leeanna",
            "kimsol_1202_88003_queen.py": "kimsol (1202)",
            "kimsol_1203_88004_flood.py": "kimsol (1203)",
            "park_1204_text.html": "park",
        },
        {
            "Анна Ли-109876543/A-120000001-python3_docker-OK.py": "Анна Ли",
            "Анна Ли-109876543/A-120000002-gcc7.3-WrongAnswer": "Анна Ли",
            "kim-109876544/A-120000003-python3_docker-OK.py": "kim",
        },
        {"hw_2026_1231_a.py": "hw_2026_1231_a", "hw_2026_1230_b.py": "hw_2026_1230_b"},
        {f"00001{n}-queen-20260101113000.py": f"00001{n} 20260101113000" for n in (1, 2)},
        {"Week 1/Kim_queen.py": "Week 1/Kim", "Week 2/Lee_queen.py": "Week 2/Lee"},
        {"261231-queen.py": "261231", "261230-queen.py": "261230"},
        own_rows("Загрузки/queen.py", "Загрузки/queen (1).py", "Загрузки/flood.py"),
        own_rows("Загрузки/queen (1).py", "Загрузки/flood (1).py"),
        {"anna.lee/queen.py": "anna.lee", "anna.kim/flood.py": "anna.kim"},
        {"John Marks/queen.py": "John Marks", "John New/flood.py": "John New"},
        {"Sol Kim/queen.py": "Sol Kim", "Kim/flood.py": "Kim"},
        {"Иванов А. П/queen.py": "Иванов А. П", "Иванов П. А/flood.py": "Иванов П. А"},
        {"9-1/Ivanov/queen.py": "9-1/Ivanov", "9-2/Ivanov/flood.py": "9-2/Ivanov"},
        {"Monday/Smith/queen.py": "Smith", "Monday/Kim/flood.py": "Kim"},
        {"Week 1/Lee_queen.py": "Lee", "Week 1/Kim_flood.py": "Kim", "Week 1/Lee-Flood.cpp": "Lee"},
        {"queen/Lee.py": "Lee", "flood/Lee.cpp.txt": "Lee", "flood/McQueen.py": "McQueen"},
        {"McQueen_flood.py": "McQueen", "McQueen/dance.py": "McQueen", "Сидоров.rar": "Сидоров"},
        {"Иванов/queen.py": "Иванов", "Иванов/потоп/потоп.py": "Иванов", "Ёж/main.py": "Ёж"},
        {"1/main.py": "1", "2/main.py": "2", "3/essay.docx": "3", "4/.gitignore": "4"},
    ],
)
@pytest.mark.parametrize("root", ["sent", "sent.zip"])
def test_a_row_comes_from_an_export_or_from_an_unambiguous_path(pupils, root, tmp_path):
    assert sorted_out(tmp_path / root, list(pupils))[0] == pupils


def test_a_split_row_names_the_options_and_they_join_it(tmp_path):
    files = ["all/Lee/a.py", "all/Lee/old/b.py", "all/Kim/queen.py", "all/Kim/queen (1).py"]
    files += "all/Lee/c.py", "all/Park/queen.py"
    _, rows = sorted_out(tmp_path / "a", files)
    doubted = [name for name, doubt in rows.items() if doubt and "--by folder or --pupils" in doubt]
    assert doubted == ["Kim/queen (1).py", "Kim/queen.py", "Lee/a", "Lee/c"]
    for grounds in {"by_folder": True}, {"class_list": ["Kim", "Lee", "Park"]}:
        pupils, rows = sorted_out(tmp_path / "a", files, **grounds)
        assert pupils == {name: name.split("/")[1] for name in files}
        assert rows == dict.fromkeys(["Kim", "Lee", "Park"])


def test_a_file_goes_to_the_one_listed_pupil_whose_name_it_fits(tmp_path):
    names = [
        "Sol Kim",
        "Kim",
        "Иванов Андрей Петрович",
        "Иванов Пётр Андреевич",
        "Anna Lee",
        "Absent",
    ]
    fitting = {
        "Kim Sol/a.py": "Sol Kim",
        "kim_queen (1).py": "Kim",
        "Иванов А. П./a.py": names[2],
        "иванов петр.py": names[3],
        "Иванов П.А.py": names[3],
        "AnnaLee.py": "Anna Lee",
        "Kim/lee.py": "Kim",
        "Lee A./a.py": "Anna Lee",
        "Lee_queen_v2.py": "Anna Lee",
        "leeanna_final.py": "Anna Lee",
    }
    apart = ["Иванов.py", "Anna Park.py", "Kim/Anna Lee.py"]
    # On Windows only a folder in an archive can have a name that ends in a dot.
    pupils, rows = sorted_out(tmp_path / "sent.zip", [*fitting, *apart], class_list=names)
    assert pupils == fitting | {name: name for name in apart}
    assert list(rows)[: len(names)] == names
    assert "nobody" in rows["Anna Park.py"] and names[3] in rows["Иванов.py"]


@pytest.mark.parametrize(
    ("names", "files"),
    [
        ("Will New", ["Zoe Park/new/queen.py", "Zoe Park/queen_new.py", "Kim/Will/a.py"]),
        ("May Tan", ["May/Zoe/queen.py", "May/Bob/queen.py"]),
        ("Иванов Пётр", ["9-1/Иванов/queen.py", "9-2/Иванов/queen.py"]),
        ("Li", ["Li Wei/queen.py", "Li Na/flood.py"]),
    ],
)
def test_one_word_is_not_enough_where_a_path_may_name_someone_else(names, files, tmp_path):
    assert names not in sorted_out(tmp_path, files, class_list=[names])[0].values()


def test_a_problems_folder_is_no_pupil(tmp_path):
    files = ["Задача 1 ферзь/Ivanov/a.py", "Задача 1 ферзь/Petrov/a.py", "2 потоп/Petrov/a.py"]
    assert list(sorted_out(tmp_path, files, by_folder=True)[1]) == sorted(one[:-5] for one in files)


def test_the_list_does_not_join_an_exports_namesakes(tmp_path):
    files = [f"Anna Lee_{number}_assignsubmission_file/a.py" for number in (5, 6)]
    pupils, _ = sorted_out(tmp_path, files, class_list=["Anna Lee"])
    assert list(pupils.values()) == ["Anna Lee (5)", "Anna Lee (6)"]


@pytest.mark.parametrize(
    "text",
    [
        "Ли Анна\nKim Sol",
        "\ufeff1. Ли\xa0Анна \r\n\r\n2) Kim  Sol\r\n",
        "№;Фамилия;Имя;Класс\n1;Ли;Анна;9А\n2;Kim;Sol;9Б\n;;;\n",
        'Name,Email\n"Ли Анна",a@example.org\nKim Sol,b@example.org',
        "1\tЛи\tАнна\n2\tKim\tSol",
        "sep=;\nСписок 9 класса;\n;\nФИО;Класс\nЛи Анна;9А\nKim Sol;9Б",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_class_list_as_people_save_it(text, encoding):
    assert read_class_list(text.encode(encoding)) == ["Ли Анна", "Kim Sol"]


def test_initials_in_another_order_are_another_pupil(tmp_path):
    pupils = {"Иванов А. П./queen.py": "Иванов А. П.", "Иванов П. А./flood.py": "Иванов П. А."}
    assert sorted_out(tmp_path / "sent.zip", list(pupils))[0] == pupils


def test_a_class_list_in_cp1251():
    assert read_class_list("Ли Пётр".encode("cp1251")) == ["Ли Пётр"]


def test_a_class_list_with_letters_in_two_parts_as_a_mac_writes_them():
    assert read_class_list("Ли Пе\u0308тр".encode()) == ["Ли Пётр"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name\n", "from 1"),
        (b"Lee\nKim\nlee", "Lee is listed"),
        (b"Anna Lee, Sol Kim", "one name"),
    ],
)
def test_a_class_list_that_cannot_be_used(data, cause):
    with pytest.raises(InputError, match=cause):
        read_class_list(data)


def test_a_unicode_path_field_gives_the_name(tmp_path):
    files = {}
    for name in "Иванов/a.py", "Петров/a.py", "Ёж/a.py":
        plain = name.encode("ascii", "replace") + b" " * len(files)
        entry = zipfile.ZipInfo(plain.decode())
        field = struct.pack("<BI", 1, zlib.crc32(plain)) + name.encode()
        entry.create_system, entry.extra = 0, struct.pack("<HH", 0x7075, len(field)) + field
        files[entry] = MAIN
    assert list(sorted_out(tmp_path / "a.zip", files)[1]) == ["Ёж", "Иванов", "Петров"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_name_that_an_archive_holds_twice_is_two_programs(tmp_path):
    files = {zipfile.ZipInfo("queen.py"): f"print({number})" for number in range(3)}
    assert len(sorted_out(tmp_path / "a.zip", files)[1]) == 3


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("queen.zip/ivanov/flood2.py", "flood"),
        ("Потоп/ivanov.py", "flood"),
        ("IvanovQueen.cpp", "queen"),
        ("McQueen_dance.cpp", "dance"),
        ("attendance/a.py", None),
        ("queen and flood/a.py", None),
    ],
)
def test_the_problem_comes_from_the_nearest_name(path, problem):
    assert our_mentions().named_in(path) == problem


NAMES = (
    "anna.lee|anna.kim|John Marks|John New|Sol Kim|Kim|Kim Sol|Иванов А. П.|Иванов П. А.|Иванов|Lee"
    "|Lee 2|Lee Final|McQueen|Mc|Dancer|main|Петров-Водкин|Петров|pupil1|pupil2|Copy|O'Neil"
)
# Each layout tells pupils apart, by a name or by the number that only one of them has.
LAYOUTS = [
    "{name}/{problem}{copy}.py",
    "{name}/{any}{copy}.py",
    "{name}/{problem}/src/main.cpp",
    "{problem}/{name}{copy}.py",
    "Week 1/{name}_{problem}{copy}.py",
    "{problem}-{name}.py",
    "Monday/{name}/{problem}.py",
    "9-{number}/Ivanov/{problem}.py",
    "{problem}/Lee_{number}_assignsubmission_file/{any}.py",
    "{name}_{number}_assignsubmission_file_{any}{copy}.py",
    EJUDGE + "/5-{run:06}-{number}-{name}-20260101113000.py",
    "{plain}_{number}_{run}_{problem}-1.py",
    "{name}-{number}000/A-{run}000-python3-OK.py",
    "Загрузки/{problem} ({run}).py",
    "{run}_{problem}.py",
]


@pytest.mark.parametrize("seed", range(150))
def test_no_row_ever_holds_two_pupils(seed, tmp_path):
    chance, senders = random.Random(seed), {}
    layouts = [LAYOUTS[seed % len(LAYOUTS)], *chance.sample(LAYOUTS[:7], seed % 2)]
    names = chance.sample(NAMES.split("|"), chance.randint(2, 8))
    for number, name in enumerate(names, 100):
        # Moodle numbers a pupil anew in each assignment, so there only names can tell two apart.
        problems = ["queen", "flood", "Dance"][: 1 if "Lee_" in layouts[0] else 3]
        for problem in chance.choices(problems, k=chance.randint(1, 3)):
            path = chance.choice(layouts).format(
                name=name,
                plain=re.sub(r"\W", "", name.lower()),
                number=number,
                run=1000 + len(senders),
                problem=problem,
                any=chance.choice(["a", "main", "solution", problem]),
                copy=chance.choice(["", "", " (1)"]),
            )
            senders[path] = name
    by_folder = all(layout.startswith("{name}/") for layout in layouts)
    listed = (
        names if all("{name}" in layout for layout in layouts) and "main" not in names else None
    )
    for grounds in {}, {"by_folder": by_folder}, {"class_list": listed}:
        rows, _ = sorted_out(tmp_path / "a.zip", list(senders), **grounds)
        assert len({(rows[path], name) for path, name in senders.items()}) == len(
            set(rows.values())
        )
