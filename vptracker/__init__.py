"""An unofficial table-side Victory Point tracker for the board game Tannhäuser."""

__version__ = "1.0.0"
