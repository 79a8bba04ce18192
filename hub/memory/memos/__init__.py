"""What a conversation settled and left open, found by wording alone."""
