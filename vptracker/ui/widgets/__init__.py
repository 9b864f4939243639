"""The painted parts that the views are made of. Nothing here knows the rules of the game."""
