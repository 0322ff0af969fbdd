"""Stands in for `gridwork`: hands its words, folder, variables and streams to server.py.

Usage: client.py SOCKET WORD... It imports little, because its start is most of its time.
"""

import _socket
import marshal
import os
import sys

address, *words = sys.argv[1:]
server = _socket.socket(_socket.AF_UNIX)
server.connect(address)
streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
server.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
server.sendall(marshal.dumps((words, os.getcwd(), dict(os.environ))))
if not (reply := server.recv(99)):  # These variables need a new interpreter.
    os.execv(sys.executable, [sys.executable, "-m", "gridwork", *words])
os._exit(marshal.loads(reply))
