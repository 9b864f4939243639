"""Dealings with the desktop: window placement, the screen saver, screen readers and fault reports."""
