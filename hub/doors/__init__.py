"""The ways in. A door only translates to and from operations."""
