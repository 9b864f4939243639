"""The scores alone, for across the room."""
