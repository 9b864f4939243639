"""The window. It paints values from `vptracker.views`, and changes things only through the model."""
