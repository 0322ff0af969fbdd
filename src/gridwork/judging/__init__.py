"""The judge: it runs a program on a problem's tests, and gives the verdict and the points.

The caller supplies the program as `protocol.Program`. This package starts no thread or process,
prints nothing and saves nothing, so that it can also run in a browser.
"""
