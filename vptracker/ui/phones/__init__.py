"""The window's part in play from phones. It is imported only when they are turned on."""
