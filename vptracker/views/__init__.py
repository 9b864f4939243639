"""What the window shows, as plain values worked out from a match. No Qt."""
