"""Confining a process on Linux, with no privileges and no other tool.

Landlock lets it write only inside one folder. A seccomp filter refuses the calls that Landlock
does not cover: those that start a process, use the network, or change a file's attributes.
The launcher imports this file by itself, so it may import nothing of gridwork's.
"""

import ctypes
import os
import struct
import sys

# These numbers are those of x86-64.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_CLONE, _CLONE3, _LAST_KNOWN = 56, 435, 451  # later calls are refused, as an older Linux would
_REFUSED = (
    *(57, 58),  # fork, vfork
    *(41, 425),  # socket, io_uring_setup
    *(62, 129, 424, 101),  # kill, rt_sigqueueinfo, pidfd_send_signal, ptrace
    *(29, 64, 68, 240),  # shmget, semget, msgget, mq_open
    *(76, 90, 91, 268),  # truncate, and the forms of chmod
    *(92, 93, 94, 260),  # the forms of chown
    *(132, 235, 261, 280),  # the forms of utime
    *(188, 189, 190, 197, 198, 199),  # the forms of setxattr and removexattr
)
_X86_64, _CLONE_THREAD = 0xC000003E, 0x10000
_LOAD, _IF_EQUAL, _IF_ABOVE, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x25, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16  # offsets in what the filter is given
_ALLOW, _NOT_PERMITTED, _NO_SUCH_CALL = 0x7FFF0000, 0x50001, 0x50026
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _FILTER_MODE = 22, 38, 2
# Landlock's rights: to write a file, to make and remove entries, and what later versions added.
_WRITE, _MAKE_AND_REMOVE, _MOVE, _TRUNCATE = 1 << 1, 0x1FF0, 1 << 13, 1 << 14


def is_available() -> bool:
    is_known = sys.platform == "linux" and os.uname().machine == "x86_64" and sys.maxsize > 2**32
    return is_known and _landlock_version() > 0


def seccomp_filter() -> bytes:
    """Return the filter's instructions. Each holds a code, two jumps and a value."""
    steps = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, _X86_64), _result(_NO_SUCH_CALL)]
    steps += (_LOAD, 0, 0, _NUMBER), (_IF_ABOVE, 0, 1, _LAST_KNOWN), _result(_NO_SUCH_CALL)
    # A filter cannot read the flags of clone3. Without that call, threads are started by clone.
    steps += (_IF_EQUAL, 0, 1, _CLONE3), _result(_NO_SUCH_CALL)
    for number in _REFUSED:
        steps += (_IF_EQUAL, 0, 1, number), _result(_NOT_PERMITTED)
    steps += (_IF_EQUAL, 0, 3, _CLONE), (_LOAD, 0, 0, _FIRST_ARGUMENT)
    steps += (_IF_ANY_BIT, 1, 0, _CLONE_THREAD), _result(_NOT_PERMITTED), _result(_ALLOW)
    return b"".join(struct.pack("HBBI", *step) for step in steps)


def _result(value: int) -> tuple[int, int, int, int]:
    return _RETURN, 0, 0, value


def confine(folder: str) -> None:
    """Confine this process for good, and whatever it executes. Raise OSError on failure."""
    version, libc = _landlock_version(), ctypes.CDLL(None, use_errno=True)
    rights = _WRITE | _MAKE_AND_REMOVE
    rights |= (_MOVE if version >= 2 else 0) | (_TRUNCATE if version >= 3 else 0)
    ruleset = _checked(libc.syscall(_CREATE_RULESET, struct.pack("Q", rights), 8, 0))
    for path, allowed in (folder, rights), (os.devnull, _WRITE):
        rule = struct.pack("=Qi", allowed, os.open(path, os.O_RDONLY))
        _checked(libc.syscall(_ADD_RULE, ruleset, 1, rule, 0))
    _checked(libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _checked(libc.syscall(_RESTRICT_SELF, ruleset, 0))
    steps = ctypes.create_string_buffer(code := seccomp_filter())
    program = struct.pack("HP", len(code) // 8, ctypes.addressof(steps))
    _checked(libc.prctl(_PR_SET_SECCOMP, _FILTER_MODE, program, 0, 0))


def _landlock_version() -> int:
    return int(ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, 1))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
