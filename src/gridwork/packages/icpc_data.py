"""Reading the tests of an ICPC package, and turning its tree of scores into a list of groups."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean

from gridwork.core.contract import Group
from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.packages.model import OWN_SCORING, Package, Rules, TestFiles, unsupported
from gridwork.packages.nodes import Node
from gridwork.packages.settings import Settings, comparison_of

_MODES: dict[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
_MORE_INPUT = Message("a problem that gives a program arguments or more files")
_OTHER_RULES = Message("a problem whose points are not earned by tests and groups, each by itself")


@dataclass
class _Folder:
    name: str
    own: Settings
    settings: Settings  # with those that it inherits
    members: "list[TestFiles | _Folder]"

    def tests(self) -> Iterator[TestFiles]:
        for one in self.members:
            yield from one.tests() if isinstance(one, _Folder) else [one]

    @property
    def folders(self) -> list["_Folder"]:
        return [one for one in self.members if isinstance(one, _Folder)]

    @property
    def has_legacy_settings(self) -> bool:
        is_own = self.own.path.lower().endswith("testdata.yaml")
        return is_own or any(one.has_legacy_settings for one in self.folders)

    @property
    def mode(self) -> str:
        """How a legacy group combines its members' scores."""
        return ["sum", *(one for one in self.settings.words("grader_flags") if one in _MODES)][-1]

    @property
    def is_partial(self) -> bool:
        """Whether a legacy group keeps a score when a member fails."""
        flags = self.settings.words("grader_flags")
        return "always_accept" in flags or "accept_if_any_accepted" in flags

    @property
    def test_points(self) -> float:
        return 1 if (points := self.settings.number("accept_score")) is None else points

    @property
    def points(self) -> float:
        each = [
            one.points if isinstance(one, _Folder) else self.test_points for one in self.members
        ]
        return _MODES[self.mode](each)


class _Reader:
    def __init__(self, package: Package, metadata: Settings) -> None:
        self._package, self._flags = package, metadata.words("validator_flags")

    def folder(self, node: Node, inherited: Settings) -> _Folder:
        constants, is_top = self._package.constants, "/" not in node.path
        own = Settings.of(node.get("test_group.yaml", "testdata.yaml"), constants)
        folder = _Folder(node.path.partition("/")[2], own, own.over(inherited), [])
        if "scoring" in own.values:  # a draft's key, whose meaning has changed several times
            raise own.unfit("scoring")
        usual = self._rules(folder.settings)
        for child in sorted(node.children, key=lambda one: one.name.removesuffix(".in")):
            name = child.name.lower()
            if is_top and name not in ("sample", "secret"):
                continue
            if name.endswith(".files"):
                raise unsupported(_MORE_INPUT)
            if child.is_folder and (inner := self.folder(child, folder.settings)).members:
                folder.members.append(inner)
            elif name.endswith(".in"):
                stem, path = child.name[:-3], child.path.partition("/")[2][:-3]
                special = Settings.of(node.get(f"{stem}.yaml"), constants)
                rules = self._rules(special.over(folder.settings)) if special.values else usual
                is_sample = path.lower().startswith("sample/")
                answer = node.get(f"{stem}.ans")
                folder.members.append(TestFiles(path, child, answer, is_sample, rules=rules))
        return folder

    def _rules(self, settings: Settings) -> Rules:
        if settings.words("args"):
            raise unsupported(_MORE_INPUT)
        keys = "output_validator_flags", "output_validator_args"
        flags = (*self._flags, *(word for key in keys for word in settings.words(key)))
        key = (
            "input_validator_args"
            if "input_validator_args" in settings.values
            else "input_validator_flags"
        )
        if not isinstance(settings.values.get(key), dict):
            words = [("", settings.words(key))]
        elif "flags" in (each := settings.map(key)).values:
            words = [(each.text("name"), each.words("flags"))]
        else:
            words = [(str(name), each.words(name)) for name in each.values]
        comparison = None if self._package.checkers else comparison_of(flags)
        return Rules(comparison, flags, tuple(words))


class _Groups:
    """Collects the groups, and the tests with their places in them."""

    def __init__(self) -> None:
        self.groups, self.tests = list[Group](), list[TestFiles]()

    def add(
        self,
        name: str,
        tests: list[TestFiles],
        points: float,
        needs: tuple[int, ...],
        is_split: bool = False,
    ) -> int:
        name = name.rpartition("secret/")[2]
        self.groups.append(Group(points, {}, needs, is_split=is_split, name=name))
        number, share = len(self.groups), points / len(tests) if is_split else 0
        self.tests += (test._replace(group=number, points=share) for test in tests)
        return number

    def add_unscored(self, folder: _Folder) -> None:
        self.tests += (test._replace(group=None) for test in folder.tests())

    def add_legacy(self, folder: _Folder, scale: float, needs: tuple[int, ...]) -> None:
        if folder.settings.text("grading") == "custom":
            raise unsupported(OWN_SCORING)
        if folder.settings.number("reject_score"):
            raise unsupported(_OTHER_RULES)
        is_whole = not folder.is_partial or (folder.mode == "min" and not folder.folders)
        if is_whole or (folder.mode == "min" and not any(one.is_partial for one in folder.folders)):
            self.add(folder.name, list(folder.tests()), scale * folder.points, needs)
            return
        stops = folder.settings.text("on_reject") != "continue"
        if folder.mode not in ("sum", "avg") or (stops and folder.members[1:]):
            raise unsupported(_OTHER_RULES)
        scale /= len(folder.members) if folder.mode == "avg" else 1
        if tests := [one for one in folder.members if isinstance(one, TestFiles)]:
            self.add(folder.name, tests, scale * folder.test_points * len(tests), needs, True)
        for inner in folder.folders:
            self.add_legacy(inner, scale, needs)

    def add_legacy_top(self, top: _Folder, sample: _Folder | None, secret: _Folder) -> None:
        ignores_sample = "ignore_sample" in top.settings.words("grader_flags")
        if top.settings.text("grading") == "custom":
            raise unsupported(OWN_SCORING)
        if not sample or (ignores_sample and top.settings.text("on_reject") == "continue"):
            if sample:
                self.add_unscored(sample)
            self.add_legacy(secret, 1, ())
        elif top.is_partial or not secret.is_partial:
            self.add_legacy(top, 1, ())
        elif ignores_sample or (top.mode == "sum" and not sample.points):
            self.add_legacy(secret, 1, (self.add(sample.name, list(sample.tests()), 0, ()),))
        else:
            raise unsupported(_OTHER_RULES)

    def add_current(self, sample: _Folder | None, secret: _Folder) -> None:
        parts = [one for one in secret.folders if one.own.path]
        numbers, mode = dict[str, int](), secret.own.text("score_aggregation") or "sum"
        if sample and any("sample" in one.own.words("require_pass") for one in (secret, *parts)):
            numbers["sample"] = self.add(sample.name, list(sample.tests()), 0, ())
        elif sample:
            self.add_unscored(sample)

        def needs(folder: _Folder) -> tuple[int, ...]:
            names = (*secret.own.words("require_pass"), *folder.own.words("require_pass"))
            if {*names} - {"sample", *numbers}:
                raise folder.own.unfit("require_pass")
            return tuple(dict.fromkeys(numbers[name] for name in names if name in numbers))

        def points(folder: _Folder, usual: float | None = None) -> float:
            is_unbounded = folder.own.text("max_score") == "unbounded"
            found = None if is_unbounded else folder.own.number("max_score")
            if is_unbounded or (found := usual if found is None else found) is None:
                raise unsupported(OWN_SCORING)
            return found

        if parts and (mode == "min" or len(parts) < len(secret.members)):
            raise unsupported(_OTHER_RULES)
        if not parts or mode == "pass-fail":
            self.add(
                "secret", list(secret.tests()), points(secret, 100), needs(secret), mode == "sum"
            )
            return
        for part in parts:
            is_split = part.own.text("score_aggregation") == "sum"
            numbers[part.name] = self.add(
                part.name, list(part.tests()), points(part), needs(part), is_split
            )


def read(top: Node, package: Package, metadata: Settings, is_legacy: bool) -> None:
    data = _Reader(package, metadata).folder(top.get("data") or Node("data", None), Settings())
    folders = {one.name.lower(): one for one in data.folders}
    if "secret" not in folders:
        raise InputError(
            Message("data/secret holds no tests; if a script generates them, run it first")
        )
    package.tests, groups = list(data.tests()), _Groups()
    package.rules = package.tests[-1].rules
    if "scoring" not in metadata.words("type"):
        return
    if is_legacy or data.has_legacy_settings:  # the first drafts of 2025-09 still had those
        groups.add_legacy_top(data, folders.get("sample"), folders["secret"])
    else:
        groups.add_current(folders.get("sample"), folders["secret"])
    package.tests, package.groups = groups.tests, tuple(groups.groups)
