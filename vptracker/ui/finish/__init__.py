"""The end of a match: the screen, and the parts that a shared picture has too."""
