"""Ways to shorten an input whose format is not known. A validator rules out those that are wrong.

A count is a number that may say how many items follow: values in a line, characters in a word, or
records of one or more lines. Items are dropped together with the count that describes them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

Rows = list[list[bytes]]

_MOST_HEADERS, _HEADER_WIDTH, _MOST_RECORD_LINES = 12, 4, 5
_NARROW = 4  # a line of up to this many values is taken for a record, and a longer one for a list


class Count(NamedTuple):
    kind: tuple[object, ...]  # it stays the same while the input shrinks
    place: tuple[int, int] | None  # its line and its index there; None if it is not written
    value: int
    lists: Sequence[int] = ()  # the lines that have a value or a character for each item
    starts: Sequence[int] = ()  # each record's first line, and then the line after the last one


def as_rows(text: bytes) -> Rows:
    return [line.split(b" ") if line else [] for line in text.removesuffix(b"\n").split(b"\n")]


def as_text(rows: Rows) -> bytes:
    return b"".join(b" ".join(row) + b"\n" for row in rows)


def number(token: bytes) -> int | None:
    return int(token) if token.removeprefix(b"-").isdigit() and len(token) < 40 else None


def counts(rows: Rows) -> Iterator[Count]:
    """Yield every way to read a number as a count, and then the counts that are not written."""
    widths = [0, *map(len, rows), 0]
    edges = (at for at in range(len(rows)) if at < 2 or len({*widths[at : at + 3]}) > 1)
    for line in islice(edges, _MOST_HEADERS):
        for index, token in enumerate(
            rows[line][: 1 if widths[line + 1] > _HEADER_WIDTH + 2 else None]
        ):
            if 0 < (value := number(token) or 0) < 10**7:
                lists, records = _lists(rows, line, index, value), _records(rows, line, value)
                for (first, lines), (second, starts) in product(lists.items(), records.items()):
                    yield Count((line, index, first, second), (line, index), value, lines, starts)
    yield Count(("lines",), None, len(rows), starts=range(len(rows) + 1))
    for line in range(min(len(rows), _MOST_HEADERS)):
        yield Count(("line", line), None, len(_items(rows[line])), [line])


def _items(row: list[bytes]) -> Sequence[object]:
    return row[0] if len(row) == 1 else row


def _lists(rows: Rows, line: int, index: int, value: int) -> dict[str, Sequence[int]]:
    later = range(line + 1, len(rows))
    exact = [at for at in later if len(_items(rows[at])) == value > 1 or len(rows[at]) == value]
    near = [at for at in later if len(rows[at]) == value - 1 > 0]
    found: dict[str, Sequence[int]] = {
        "own": [line] if len(rows[line]) - index - 1 == value else [],
        "all": exact,
        "first": exact[:1],
        "adjacent": [at for offset, at in enumerate(exact) if at == exact[0] + offset],
        "last": exact[-1:],
        "near": [*exact, *near] if near else [],
    }
    return {key: lines for key, lines in _distinct(found).items() if lines} | {"none": ()}


def _records(rows: Rows, line: int, value: int) -> dict[str, Sequence[int]]:
    """A tree has one record fewer than it has items."""
    found: dict[str, Sequence[int]] = {}
    others = [number(token) or 0 for token in rows[line][:_HEADER_WIDTH]]
    for name, length in ("each", value), ("tree", value - 1):
        skips = {"next": 0, "last": len(rows) - line - 1 - length, "second": 1, "third": 2}
        skips |= {f"after {at}": other for at, other in enumerate(others)}
        for where, skip in skips.items():
            start, end = line + 1 + skip, line + 1 + skip + length
            if length and skip >= 0 and end <= len(rows):
                is_even = len({len(row) for row in rows[start:end]}) == 1
                if is_even or (end == len(rows) and not skip):
                    found[f"{name} {where}"] = range(start, end + 1)
    # A record may start with numbers that say how many more lines it has.
    sums = [(), *((at,) for at in range(3)), *combinations(range(3), 2)]
    for fixed, columns in (
        product(range(_MOST_RECORD_LINES + 1), sums) if 1 < value < len(rows) else ()
    ):
        if starts := _tiled(rows, line + 1, value, fixed, columns):
            found[f"records {fixed} {columns}"] = starts
    return _distinct(found) | {"none": ()}


def _tiled(rows: Rows, start: int, count: int, fixed: int, columns: Sequence[int]) -> list[int]:
    """Return the records' starts if that many records of this sort fill the rest of the input."""
    starts = [start]
    while len(starts) <= count and starts[-1] < len(rows):
        head = rows[starts[-1]]
        lengths = [number(head[at]) if at < len(head) else None for at in columns]
        if None in lengths or (length := fixed + sum(filter(None, lengths))) <= 0:
            return []
        starts.append(starts[-1] + length)
    return starts if len(starts) == count + 1 and starts[-1] == len(rows) else []


def _distinct(found: dict[str, Sequence[int]]) -> dict[str, Sequence[int]]:
    first = {tuple(lines): key for key, lines in reversed(found.items())}
    return {key: lines for key, lines in found.items() if key in first.values()}


def dropped(rows: Rows, count: Count, gone: range) -> Rows:
    """Drop some items, and change nothing else."""
    return _without(rows, count, set(gone), _record_lines(count, gone))


def renumbered(rows: Rows, count: Count, gone: range) -> Rows:
    """Drop some items, and point each number that named one of them at a neighbour."""
    places = _references(rows, count)
    base = _base(rows, places)
    rows = _mapped(
        rows,
        places,
        lambda old: max(old - len(range(gone.start, min(gone.stop, old - base + 1))), base),
    )
    return dropped(rows, count, gone)


def reranked(rows: Rows, count: Count, gone: range) -> Rows:
    """Drop some items of a permutation, so that it stays one."""
    rows = dropped(rows, count._replace(starts=()), gone)
    for line in count.lists:
        values = sorted({one for one in map(number, rows[line]) if one is not None})
        if len(values) == len(rows[line]) and values:
            ranks = {value: rank for rank, value in enumerate(values, min(values[0], 1))}
            rows = _mapped(rows, {line: range(len(values))}, ranks.__getitem__)
    return rows


def induced(rows: Rows, count: Count, gone: range) -> Rows:
    """Drop some of a graph's vertices, with their edges, whose own count is in the same line."""
    places = {
        line: columns[:2]
        for line, columns in _references(rows, count).items()
        if len(rows[line]) <= _NARROW
    }
    base, header = _base(rows, places), count.place[0] if count.place else 0
    lost = {
        line
        for line, columns in places.items()
        if any(int(rows[line][at]) - base in gone for at in columns)
    }
    rows = _mapped(rows, places, lambda old: old - len(gone) * (old - base >= gone.stop))
    edges = next(
        (
            at
            for at, token in enumerate(rows[header])
            if number(token) == len(places) and (header, at) != count.place
        ),
        None,
    )
    if edges is not None:
        rows = _mapped(rows, {header: [edges]}, lambda old: old - len(lost))
    return _without(rows, count, set(gone), lost | _record_lines(count, gone))


def contracted(rows: Rows, count: Count, gone: range) -> Rows:
    """Drop some of a tree's edges, and merge the two ends of each."""
    places, lost = _references(rows, count), _record_lines(count, gone)
    if (
        len(count.starts) != count.value
        or lost & {*count.lists}
        or any(len(places.get(line, ())) < 2 for line in count.starts[:-1])
    ):
        return rows
    places = _edge_ends(places, count)
    base, parents = _base(rows, places), list(range(count.value + 1))

    def root(vertex: int) -> int:
        while parents[vertex] != vertex:
            parents[vertex] = parents[parents[vertex]]
            vertex = parents[vertex]
        return vertex

    for line in lost:
        low, high = sorted(root(int(rows[line][at])) for at in places[line])
        parents[high] = low
    kept = [vertex for vertex in range(base, count.value + base) if root(vertex) == vertex]
    names = {vertex: name for name, vertex in enumerate(kept, base)}
    merged = {vertex - base for vertex in range(base, count.value + base) if vertex not in names}
    return _without(
        _mapped(rows, places, lambda old: names.get(root(old), old)), count, merged, lost
    )


Way = Callable[[Rows, Count, range], Rows]
WAYS: list[Way] = [dropped, renumbered, reranked, induced, contracted]


def _edge_ends(places: dict[int, Sequence[int]], count: Count) -> dict[int, Sequence[int]]:
    edges = range(count.starts[0], count.starts[-1])
    return {
        line: columns[:2] if line in edges else columns
        for line, columns in places.items()
        if line not in count.lists
    }


def _record_lines(count: Count, gone: range) -> set[int]:
    if not count.starts:
        return set()
    first = max(gone.start - (count.value + 1 - len(count.starts)), 0)
    return set(
        range(count.starts[first], count.starts[min(first + len(gone), len(count.starts) - 1)])
    )


def _without(rows: Rows, count: Count, gone: set[int], lines: set[int]) -> Rows:
    rows, left = list(rows), count.value - len(gone)
    for line in count.lists:
        row = rows[line]
        if len(row) == 1 < count.value and len(row[0]) == count.value:
            rows[line] = [bytes(char for at, char in enumerate(row[0]) if at not in gone)]
        else:  # the items are at the line's end, and the first of them may have no value
            extra = len(row) - count.value
            shift = extra if extra >= 0 or 0 not in gone else 0
            rows[line] = [token for at, token in enumerate(row) if at - shift not in gone]
    if count.place:
        line, index = count.place
        rows[line] = [*rows[line][:index], b"%d" % left, *rows[line][index + 1 :]]
    return [row for line, row in enumerate(rows) if line not in lines]


def _references(rows: Rows, count: Count) -> dict[int, Sequence[int]]:
    """Return for each line the places whose numbers could all name items."""

    def could_name(token: bytes) -> bool:
        return token.isdigit() and len(token) < 9 and int(token) <= count.value

    places, alike = dict[int, Sequence[int]](), defaultdict[int, list[int]](list)
    for line in range(count.place[0] + 1 if count.place else len(rows), len(rows)):
        if len(rows[line]) <= _NARROW and line not in count.lists:
            alike[len(rows[line])].append(line)
        elif all(map(could_name, rows[line])):
            places[line] = range(len(rows[line]))
    for width, lines in alike.items():
        columns = [at for at in range(width) if all(could_name(rows[line][at]) for line in lines)]
        if columns and (width > 1 or lines[1:]):  # a lone number is more likely another count
            places |= dict.fromkeys(lines, columns)
    return places


def _base(rows: Rows, places: dict[int, Sequence[int]]) -> int:
    return int(
        not any(int(rows[line][at]) == 0 for line, columns in places.items() for at in columns)
    )


def _mapped(rows: Rows, places: dict[int, Sequence[int]], change: Callable[[int], int]) -> Rows:
    rows = list(rows)
    for line, columns in places.items():
        rows[line] = row = list(rows[line])
        for at in columns:
            row[at] = b"%d" % change(int(row[at]))
    return rows


def lowered(rows: Rows) -> Iterator[Rows]:
    """Yield the input with many numbers lowered at once: a whole list's, or a whole column's."""
    groups = defaultdict[object, dict[int, Sequence[int]]](dict)
    for line, row in enumerate(rows[1:], 1):
        columns = [at for at, token in enumerate(row) if number(token) is not None]
        groups["all"][line] = groups[len(row)][line] = columns
        for at in columns if len(row) <= _NARROW else ():
            groups[len(row), at][line] = [at]
    for places in islice(groups.values(), _MOST_HEADERS):
        values = sorted(
            {abs(int(rows[line][at])) for line, columns in places.items() for at in columns}
        )
        ranks = {value: rank for rank, value in enumerate(values, min([1, *values]))}
        yield _mapped(rows, places, lambda old: ranks[abs(old)] * (-1 if old < 0 else 1))  # noqa: B023
