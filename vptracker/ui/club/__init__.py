"""Past matches, standings and sharing."""
