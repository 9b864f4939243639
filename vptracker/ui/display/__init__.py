"""The scores alone, for across the room."""

from typing import TYPE_CHECKING

from vptracker.ui.old_names import forwarder

if not TYPE_CHECKING:
    __getattr__ = forwarder(__name__)
