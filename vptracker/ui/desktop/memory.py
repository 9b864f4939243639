"""Tidies up after the launch."""

import gc
import linecache


def forget_module_sources() -> None:
    """PySide reads the source of every module that is imported after it, and Python keeps all that text."""
    linecache.clearcache()


def set_launch_objects_aside() -> None:
    """They live as long as the program. A collection that walked them all would be felt in a drag."""
    gc.collect()
    gc.freeze()
