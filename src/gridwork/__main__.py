from gridwork.cli import run

run()
