"""Hints for a learner whose program behaves like one of the faulty solutions, by file name."""

from gridwork.core.messages import Message

HINTS = {
    "no_pit_left.py": Message("There can be more water than the pits hold, and the rest is lost."),
    "recursive_spread.py": Message(
        "A flat region can be thousands of cells long, so spread with a stack or a queue."
    ),
    "diagonal_spread.py": Message(
        "Water passes only between cells that share a side, never across a corner."
    ),
    "everything_reachable.py": Message(
        "A pit stops the water until it is full, so the pits behind it cannot be touched yet."
    ),
    "int_seconds.cpp": Message(
        "The number of seconds goes up to 10^12, which needs a 64-bit integer."
    ),
    "remainder_to_deepest.py": Message(
        "Once pits are level, only their labels decide, not how deep they used to be."
    ),
    "rows_wrap.py": Message(
        "The last cell of a row is not a neighbour of the first cell of the next row."
    ),
    "smallest_label.py": Message(
        "Among equally deep pits, the water takes the one with the largest label."
    ),
    "swapped_entry.py": Message("In the header, x is the row of the entry and y is its column."),
    "whole_pit_at_once.py": Message(
        "The deepest pit is chosen anew for every unit, so pits are lowered in turns."
    ),
    "level_pits_skipped.py": Message(
        "A pit that began at exactly the final level shares the last units too."
    ),
    "pockets_stay_dry.py": Message(
        "When a pit fills, the water also spreads over the flat cells behind it."
    ),
    "wall_depth.py": Message(
        "A pit may be exactly 10^12 deep, so that number cannot mean anything else."
    ),
    "short_queue.py": Message(
        "In a branching lake the search can have hundreds of cells waiting at once."
    ),
}
