"""Standard output and standard error, as consoles and pipes really behave."""

import errno
import io
import os
import sys
from contextlib import suppress


def set_up() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A windowed launcher has none.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def tell(message: str) -> None:
    """One line on standard error, which a windowed launcher lacks."""
    if sys.stderr:
        with suppress(OSError):
            print(f"vptracker: {message}", file=sys.stderr, flush=True)


def show_progress(share: float) -> None:
    """Only on a terminal. Whatever is printed next goes over it."""
    if sys.stderr and sys.stderr.isatty():
        with suppress(OSError):
            print(f"{share:4.0%}" if share < 1 else "    ", end="\r", file=sys.stderr, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    """Whether whoever reads our output has had enough. Windows reports that as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def flush() -> None:
    """A reader that has gone is no fault. Python would try again at exit and complain, so it gets a dummy."""
    try:
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
