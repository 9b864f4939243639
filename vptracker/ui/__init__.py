"""The window. It paints values from `vptracker.views`, and changes things only through the model."""

from vptracker.ui.old_names import forward_old_modules

forward_old_modules()
