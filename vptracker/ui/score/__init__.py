"""A side's name and tokens, shared by the play view and the display."""
