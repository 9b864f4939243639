"""Dialogs. None confirms a move, and none is imported before it is asked for."""
