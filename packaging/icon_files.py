"""The program's icon for Windows and macOS. Both formats may hold a 256-pixel PNG as it is."""

import struct


def for_windows(png: bytes) -> bytes:
    # A width and height of 0 mean 256.
    return struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22) + png


def for_macos(png: bytes) -> bytes:
    return struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8) + png
