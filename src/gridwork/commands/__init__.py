"""One module per command, each with `run(args) -> exit code`. Only the chosen one is loaded."""
