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

    def renew(self) -> bool:
        """A folder that was removed and made anew has no lock on it. Returns as `acquire` does."""
        with suppress(OSError):
            if self._descriptor is not None and os.fstat(self._descriptor).st_nlink:
                return True
        return self.acquire()

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "window.lock", os.O_RDWR | os.O_CREAT)

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        # Locking the folder itself writes nothing, so it works on a full or read-only disk.
        return os.open(folder, os.O_RDONLY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
