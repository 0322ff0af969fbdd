from pathlib import Path

from gridwork.core.contract import Group, Hint, Problem
from gridwork.core.layout import Field, Layout, Values
from gridwork.core.messages import Message, Plural

MIN_SIDE = 2
MAX_SIDE = 250_000
MAX_AREA = 500_000
HEIGHTS = Values(Message("height"), Plural("{count} height", "{count} heights"))
_NO_CROSSES = Hint(1, Message("comparing cells without writing their crosses out"))

PROBLEM = Problem(
    folder=Path(__file__).parent,
    summary=Message("rank cells by the heights in their row and column"),
    difficulty=3,
    needs=Message("sorting by a key, estimating running time"),
    teaches=Message("to replace a long comparison with a short key"),
    title=Message("Dance"),
    origin=Message("Codeforces Gym 103092, problem D, “Dance” (Suleyman Demirel University)"),
    aliases=("танец", "tanec"),
    tuning=Message(
        "Sorting by a key that is one integer is much quicker than comparing cells or lists: "
        "see “A faster second step: a key” in the editorial."
    ),
    uuid="38153905-afa4-4e36-87c6-e6b71f316462",
    layout=Layout(
        header=(Field("n", MIN_SIDE, MAX_SIDE), Field("m", MIN_SIDE, MAX_SIDE)),
        grids=(HEIGHTS,),
        cells=(MIN_SIDE**2, MAX_AREA),
    ),
    seconds=4,
    megabytes=512,
    original_limits=False,
    groups=(
        Group(30, {"n": 50, "m": 50}, hint=_NO_CROSSES),
        Group(30, {"n": 1000, "m": 1000}, needs=(1,), hint=_NO_CROSSES),
        Group(40, {}, needs=(1, 2), hint=Hint(3, Message("two cells of one long row"))),
    ),
)
