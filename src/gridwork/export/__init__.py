"""Single-file submissions and problem packages, from the sources that the other commands use."""
