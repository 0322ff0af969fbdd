import sys
from array import array
from bisect import bisect_left


def check():
    assert sys.maxsize == 2**63 - 1
    assert bisect_left(range(10**12), 10**20, key=lambda number: number * number) == 10**10
    assert len(range(10**12)) == array("l", [10**12])[0]
