"""A detector is a small function from evidence to findings. table.py lists them all."""
