"""A side's name and tokens, shared by the play view and the display."""

from typing import TYPE_CHECKING

from vptracker.ui.old_names import forwarder

if not TYPE_CHECKING:
    __getattr__ = forwarder(__name__)
