"""Colours, sizes, icons and painting. Nothing here knows the rules of the game."""
