"""Hints for a learner whose program behaves like one of the faulty solutions, by file name."""

from gridwork.core.messages import Message

HINTS = {
    "key_overflow.cpp": Message(
        "Three heights of up to 500,000 need 57 bits, so pack them into a 64-bit integer."
    ),
    "minima_only.py": Message(
        "The two minima are not enough: a line's second smallest height can come between them."
    ),
    "order_not_places.py": Message(
        "Print for each cell its place in the order, not for each place its cell."
    ),
    "own_height_twice.py": Message(
        "A cell's own height belongs to its cross once, though it lies in both its row and its "
        "column."
    ),
    "second_minimum_lost.py": Message(
        "When a line gets a new smallest height, the old one becomes its second smallest."
    ),
    "third_from_home.py": Message(
        "The third smallest height of a cross can lie in either of the cell's lines."
    ),
    "three_smallest.py": Message(
        "Two crosses can share a whole line before they differ, so no fixed prefix is enough."
    ),
    "tie_left_open.py": Message(
        "Two cells in different lines can share their two smallest heights, and then the third "
        "decides."
    ),
}
