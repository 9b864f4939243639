"""Tidies up after the launch."""

import linecache


def forget_module_sources() -> None:
    """PySide reads the source of every module that is imported after it, and Python keeps all that text."""
    linecache.clearcache()
