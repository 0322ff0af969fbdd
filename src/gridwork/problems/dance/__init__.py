from pathlib import Path

from gridwork.contract import Problem
from gridwork.layout import Field, Layout, Values
from gridwork.problems.dance.solver import MIN_SIDE, solve_dance

MAX_SIDE = 250_000
MAX_AREA = 500_000

PROBLEM = Problem(
    folder=Path(__file__).parent,
    summary="rank cells by the heights in their row and column",
    title={"en": "Dance", "ru": "Танец"},
    origin={
        "en": "Codeforces Gym 103092, problem D, “Dance” (Suleyman Demirel University)",
        "ru": "Codeforces Gym 103092, задача D «Dance» (Университет имени Сулеймана Демиреля)",
    },
    uuid="38153905-afa4-4e36-87c6-e6b71f316462",
    layout=Layout(
        header=(Field("n", MIN_SIDE, MAX_SIDE), Field("m", MIN_SIDE, MAX_SIDE)),
        grids=(Values("height"),),
        cells=(MIN_SIDE**2, MAX_AREA),
    ),
    russian_names={"height": "высота"},
    seconds=4,
    megabytes=512,
    original_limits=False,
    solve=lambda case: solve_dance(case.grids[0]),
)
