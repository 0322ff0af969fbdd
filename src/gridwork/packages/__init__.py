"""Reading other people's problems: a plain folder, an ICPC package or a Polygon package."""
