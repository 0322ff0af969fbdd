"""Solutions that follow each statement step by step, however slowly."""
