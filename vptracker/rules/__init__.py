"""The game itself: no Qt, files, clock, dice or prose."""
