"""Replacing a file so that a kill or a full disk at any instant leaves the old one or the new one."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path


@contextmanager
def replacing(path: Path, content: bytes, draft: Path, mode: int = 0o666) -> Iterator[None]:
    """The block runs once the draft is on the disk. If it raises, the file stays. Raises OSError."""
    try:
        draft.unlink(missing_ok=True)  # One left by a kill might be read-only, or a link.
        write_and_sync(draft, content, mode)
        yield
        _rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def write_and_sync(path: Path, content: bytes, mode: int = 0o666) -> None:
    with open(path, "wb", opener=partial(os.open, mode=mode)) as file:
        file.write(content)
        file.flush()
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives refuse it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(source: Path, target: Path) -> None:
    if sys.platform == "win32":  # It refuses while a virus scanner or `vptracker show` holds the file.
        for _attempt in range(10):
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(0.02)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems can't; the file itself is already safe.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)  # On macOS the file's own full flush has paid for safety, and is slow.
        finally:
            os.close(descriptor)
