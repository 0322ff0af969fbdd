from gridwork.contract import Case, Family, Testing

TESTING = Testing(
    families={
        "random": Family("any digits", lambda rng, shape: Case((rng.integers(0, 9, shape),)))
    },
    suite={"random": "1x1 2x3 9x9"},
    crop=lambda case, rows, columns: [Case((case.grids[0][rows][:, columns],))],
    simpler=lambda case: [],
)
