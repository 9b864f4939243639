"""The dialogs of play. None confirms a move."""
