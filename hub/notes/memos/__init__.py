"""What a conversation settled and left open, from its statements and their links."""
