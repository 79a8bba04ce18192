"""What a vault stores for search: passages, their keywords and vectors, and the topic tree."""
