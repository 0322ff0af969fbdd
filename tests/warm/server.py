"""Imports gridwork once, and then runs each command in a fork, which saves most of its time.

Usage: server.py SOCKET. It prints a line when it is ready, and ends when its input closes.
"""

import marshal
import os
import select
import socket
import socketserver
import sys
from importlib import import_module

import inline

from gridwork import problems
from gridwork.cli.arguments import whole_parser
from gridwork.cli.main import run


def read_at_start(environment):
    """Return the variables that Python reads only when it starts."""
    names = "PYTHON", "LANG", "LC_"
    return {name: value for name, value in environment.items() if name.startswith(names)}


def become_the_command(words, folder, environment, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    # The old objects remember what the server's own streams could do.
    sys.stdin = os.fdopen(0, errors="surrogateescape", closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = words
    if inline.VARIABLE in environment:
        inline.Source.prepared = inline.prepared
    code = 1
    try:
        run()
    except SystemExit as ending:
        code = ending.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code)


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        streams = socket.recv_fds(self.request, 1, 3)[1]
        words, folder, environment = marshal.load(self.rfile)
        if read_at_start(environment) != read_at_start(os.environ):
            return
        if not (child := os.fork()):
            become_the_command(words, folder, environment, streams)
        marshal.dump(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), self.wfile)


class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    block_on_close = False


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # A process with threads cannot fork safely.
    whole_parser()
    for name in problems.names():
        for part in "generators", "explaining", "shrinking", "mistakes":
            import_module(f"gridwork.problems.{name}.{part}")
    with Server(sys.argv[1], Handler) as server:
        print(flush=True)
        while sys.stdin not in select.select([sys.stdin, server], [], [])[0]:
            server.handle_request()
            server.collect_children()


if __name__ == "__main__":
    main()
