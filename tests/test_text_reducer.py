"""Reducing an input whose format is not known."""

from types import SimpleNamespace

import pytest
from helpers import ROOMY
from hypothesis import given
from hypothesis import strategies as st

from gridwork.core.waiting import completed
from gridwork.diagnosis import counts
from gridwork.diagnosis.counts import WAYS, as_rows, as_text
from gridwork.diagnosis.text_reducer import TextReducer
from gridwork.judging.examiner import Examiner
from gridwork.judging.tests import Suite, Test
from gridwork.running.function import Function

SMALL = st.integers(0, 4).map(b"%d".__mod__)
ODD = [b"", b"-", b"-1", b"-0", b"007", b"ab", b"#.#", b"1.5", b"\xff", b"\t", b"2\r", b"9" * 5000]
TOKENS = st.one_of(SMALL, SMALL, SMALL, st.sampled_from(ODD))
TEXTS = st.binary(max_size=30) | st.one_of(
    st.lists(st.lists(tokens, max_size=most), max_size=7).map(as_text)
    for tokens, most in [(TOKENS, 7), (SMALL, 2), (SMALL, 4)]
)


class Known(Suite):
    """A problem whose answer is always "yes", with a function for its validator."""

    def __init__(self, is_valid, has_answer=lambda _: True):
        super().__init__([], ROOMY)
        self._is_valid, self._has_answer = is_valid, has_answer

    def are_valid(self, texts, like):
        return [holds(self._is_valid, text) for text in texts]

    def with_answers(self, texts, like):
        return [Test(text, b"yes\n") if self._has_answer(text) else None for text in texts]


def holds(condition, text):
    try:
        return bool(condition([line.split() for line in text.decode("latin-1").splitlines()]))
    except (ValueError, IndexError):
        return False


def reduced(text, suite, fails, runs=2000):
    """The reduced input, and all the others on which the program was run."""
    seen = []

    def run(given, limits):
        seen.append(given)
        return Function(lambda _: "no" if holds(fails, given) else "yes").run(b"", limits)

    examiner = Examiner(suite, SimpleNamespace(run=run), ROOMY)
    failure = completed(examiner.ask(Test(text, b"yes\n")))
    assert failure.verdict == "WA"
    best = completed(TextReducer(examiner, failure, 600, runs).reduce())
    return best.input, [one for one in seen if one != text]


@given(TEXTS)
def test_no_candidate_crashes_or_changes_its_source(text):
    rows = as_rows(text)
    assert as_text(rows) == text.removesuffix(b"\n") + b"\n"
    for count in counts.counts(rows):
        for gone in {range(1), range(count.value - 1, count.value), range(1, count.value)}:
            for way in (WAYS if count.place else WAYS[:1]) if gone and count.value else ():
                assert len(way(rows, count, gone)) <= len(rows)
    assert all([*map(len, one)] == [*map(len, rows)] for one in counts.lowered(rows))
    assert rows == as_rows(text)


@given(TEXTS, st.integers(1, 4))
def test_any_text_is_reduced_through_valid_inputs_only(text, modulus):
    def is_valid(rows):
        return sum(map(len, rows)) % modulus == 0

    suite = Known(is_valid)
    best, seen = reduced(text, suite, lambda _: True, runs=30)
    assert all(suite.are_valid(seen, None))
    assert best == text or (best in seen and len(best) <= len(text))


FORMS = {
    "a line": lambda items: [[b"%d" % len(items)], items],
    "its own line": lambda items: [[b"%d" % len(items), *items]],
    "two lines": lambda items: [[b"%d" % len(items), b"77"], items, items],
    "a word": lambda items: [[b"%d" % len(items)], [b"".join(items)]],
    "records": lambda items: [[b"%d" % len(items)], *([one, b"x"] for one in items), [b"end"]],
    "pairs of lines": lambda items: [
        [b"%d" % len(items)],
        *(x for one in items for x in ([one], [one, one])),
    ],
    "columns": lambda items: [[b"2", b"%d" % len(items)], [b"".join(items)], [b"".join(items)]],
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("length", [2, 3, 8])
def test_a_count_follows_its_dropped_items(form, length):
    items = [bytes([letter]) for letter in b"abcdefgh"[:length]]
    rows = form(items)
    for gone in range(1), range(1, 2), range(1, length):
        results = [
            counts.dropped(rows, one, gone) for one in counts.counts(rows) if one.value == length
        ]
        assert form([one for at, one in enumerate(items) if at not in gone]) in results


def is_list(rows):
    ((count,), values) = rows
    return int(count) == len([*map(int, values)]) > 0


def is_permutation(rows):
    return is_list(rows) and sorted(map(int, rows[1])) == [*range(1, len(rows[1]) + 1)]


def is_grid(rows):
    (height, width), *lines = rows
    return lines and [len(word) for (word,) in lines] == [int(width)] * int(height)


def are_edges(vertices, edges):
    return all(a != b and 1 <= int(a) <= vertices and 1 <= int(b) <= vertices for a, b in edges)


def is_graph(rows):
    (vertices, count), *edges = rows
    return int(count) == len(edges) and are_edges(int(vertices), edges)


def is_tree(rows):
    (count,), *edges = rows
    reached = {"1"}
    for _ in edges:
        reached |= {end for edge in edges if reached & {*edge} for end in edge}
    return len(reached) == int(count) == len(edges) + 1 and are_edges(int(count), edges)


def is_several_lists(rows):
    (count,), *rest = rows
    return 2 * int(count) == len(rest) and all(
        map(is_list, zip(rest[::2], rest[1::2], strict=True))
    )


def has_fork(rows):
    ends = [end for edge in {frozenset(edge) for edge in rows[1:]} for end in edge]
    return any(ends.count(end) > 2 for end in ends)


@pytest.mark.parametrize(
    ("is_valid", "text", "fails", "least"),
    [
        (is_list, "5\n31 4 1592 6 53\n", lambda rows: max(map(int, rows[1])) >= 70, "1\n70\n"),
        (is_permutation, "6\n2 3 6 5 1 4\n", lambda rows: rows[1] != sorted(rows[1]), "2\n2 1\n"),
        (is_grid, "3 4\n....\n.##.\n#...\n", lambda rows: "##" in str(rows), "1 2\n##\n"),
        (is_graph, "9 5\n1 2\n7 9\n3 7\n4 5\n7 8\n", has_fork, "4 3\n"),
        (is_tree, "8\n1 2\n2 3\n3 4\n4 5\n4 6\n6 7\n7 8\n", has_fork, "4\n"),
        (
            is_several_lists,
            "3\n2\n5 6\n3\n7 -8 9\n1\n4\n",
            lambda rows: "-" in str(rows),
            "1\n1\n-1\n",
        ),
    ],
    ids=["list", "permutation", "grid", "graph", "tree", "several tests"],
)
def test_usual_formats_are_reduced_to_their_least(is_valid, text, fails, least):
    best, seen = reduced(text.encode(), Known(is_valid), fails)
    assert best.decode().startswith(least) and holds(fails, best)
    assert all(holds(is_valid, one) for one in seen)


def test_an_input_that_the_solution_cannot_answer_is_not_taken():
    suite = Known(is_list, has_answer=lambda text: not text.startswith((b"1", b"2")))
    assert reduced(b"5\n1 2 3 4 5\n", suite, lambda _: True)[0] == b"3\n0 0 0\n"


def test_the_runs_are_limited():
    text = as_text([[b"500"], [b"%d" % one for one in range(500)]])
    best, seen = reduced(text, Known(is_list), lambda rows: len(rows[1]) == 500, runs=20)
    assert 0 < len(seen) <= 20 and best.startswith(b"500\n")
