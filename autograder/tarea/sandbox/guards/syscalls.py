"""The system calls that a student's process may make. All others fail with EPERM."""

import errno
import fcntl
import os
import signal
import socket
import tempfile
import termios
from typing import Any

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    readlink readlinkat getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync umask sendfile
    brk mmap munmap mremap mprotect madvise msync membarrier
    futex set_robust_list rseq set_tid_address sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm setitimer
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom recvmsg getsockname
    getpid gettid getppid getuid geteuid getgid getegid getgroups getrlimit uname sysinfo getrandom
    exit exit_group
"""
# A new thread must share the table of open files, because the disk limit is checked there.
_THREAD = 0x10000 | 0x400
# These are the flags of libc's `fork`. Any others could share memory or make namespaces.
_FORK = 0x1200000 | signal.SIGCHLD


def compile_listener() -> tuple[bytes, int]:
    """The seccomp program that holds each fork for the judge, and the call that installs it."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    rules.add_rule(seccomp.NOTIFY, "clone", seccomp.Arg(0, seccomp.EQ, _FORK))
    return _program(rules), seccomp.resolve_syscall(seccomp.Arch.NATIVE, "seccomp")


def compile_filter(has_listener: bool) -> bytes:
    """The seccomp program. It lets a fork through only if a listener will then hold it."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        # Not every architecture has every call.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in _ALLOWED.split():
        allow(name)
    # Early versions of Landlock let a read-only open truncate the file.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _THREAD, _THREAD))
    if has_listener:
        allow("clone", seccomp.Arg(0, seccomp.EQ, _FORK))
    # A filter cannot read clone3's flags. ENOSYS makes the C library fall back on clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    # asyncio needs a socket pair, and a connected stream reaches nothing but its other end.
    allow("socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM))
    # The other commands of fcntl and ioctl can send a signal to another process.
    for command in ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD", "F_DUPFD_CLOEXEC"):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, getattr(fcntl, command)))
    for command in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO"):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, getattr(termios, command)))
    return _program(rules)


def _program(rules: Any) -> bytes:
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
