"""Finds crystals and events by their words and their meaning."""
