"""How these scripts talk: on stderr, so that stdout belongs to the program they start."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

INTERRUPTED = 130


class Stop(Exception):
    """Carries a message that tells the user what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> bool:
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=2, cwd=cwd, env=env) == 0


@contextmanager
def stopping_plainly() -> Iterator[None]:
    try:
        yield
    except (Stop, OSError) as reason:
        sys.exit(f"vptracker: {reason}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
