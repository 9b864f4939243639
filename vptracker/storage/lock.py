"""One window to a data folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path


class FolderLock:
    """The operating system holds the lock, so it goes with the process however that ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """False only if another process has it: a folder that can't be locked must not stop play."""
        self.release()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._descriptor = _open(self._folder)
        except OSError:
            return True
        try:
            _lock(self._descriptor)
        except OSError as error:
            self.release()
            return not isinstance(error, BlockingIOError | PermissionError)
        return True

    @property
    def is_held(self) -> bool:
        """Whether we have locked the folder that is at the path now."""
        with suppress(OSError):
            at_the_path = (self._folder / _LOCKED).stat()
            return self._descriptor is not None and os.path.samestat(os.fstat(self._descriptor), at_the_path)
        return False

    def renew(self) -> bool:
        """Lock whatever folder is at the path now, if it is another. Returns as `acquire` does."""
        return self.is_held or self.acquire()

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


if sys.platform == "win32":
    import msvcrt

    _LOCKED = "window.lock"

    def _open(folder: Path) -> int:
        return os.open(folder / _LOCKED, os.O_RDWR | os.O_CREAT)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _LOCKED = "."  # Locking the folder itself writes nothing, so it works on a full or read-only disk.

    def _open(folder: Path) -> int:
        return os.open(folder / _LOCKED, os.O_RDONLY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
