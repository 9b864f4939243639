"""The play view: the two sides, their characters and message lines, the drag, and play by keys."""
