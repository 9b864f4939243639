"""The window. It paints the state and its offers, and changes things only through the model."""
