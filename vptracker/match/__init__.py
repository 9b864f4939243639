"""A match's log: its entries, undo, mending and validation. It has no Qt, files, clock or prose."""
