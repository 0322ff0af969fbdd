"""Hints for a learner whose program behaves like one of the faulty solutions, by file name."""

from gridwork.core.messages import Message

HINTS = {
    "blocked_by_visited.py": Message(
        "Visited cells do not block the queen; she only may not stop on one."
    ),
    "equal_numbers.py": Message(
        "Each number is larger than all before it, so two equal numbers make the board wrong."
    ),
    "integer_slope.py": Message(
        "Integer division rounds, so compare the two distances themselves to test a diagonal."
    ),
    "last_move_unchecked.py": Message(
        "There are k moves between k + 1 cells, and the last one needs checking too."
    ),
    "one_diagonal.py": Message(
        "There are two diagonals through a cell, so compare absolute differences."
    ),
    "repeats_merged.py": Message(
        "A map from numbers to cells hides repeats, and a repeat makes the board wrong."
    ),
    "same_colour.py": Message("A move is diagonal only if it crosses as many rows as columns."),
    "short_places.cpp": Message(
        "A route can have 90,000 cells, which is more than a 16-bit integer can count."
    ),
    "sorted_as_text.py": Message("Sort the numbers as integers: as text, 100 comes before 20."),
    "too_few_allowed.py": Message(
        "A route of k moves leaves exactly k + 1 numbers, so too few is as wrong as too many."
    ),
    "no_diagonals.py": Message(
        "The queen moves along diagonals too, not only along rows and columns."
    ),
    "moves_unchecked.py": Message(
        "Each two numbers that are next in order must share a row, column or diagonal."
    ),
    "first_move_unchecked.py": Message(
        "The move from the smallest number to the next needs checking too."
    ),
    "columns_first.py": Message("In the header, m is the number of rows, and it comes first."),
    "too_many_allowed.py": Message(
        "A route of k moves leaves exactly k + 1 numbers, so too many is wrong as well."
    ),
    "stray_number.py": Message(
        "Every number on the board must be on the route; none may be passed over."
    ),
}
