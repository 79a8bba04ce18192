"""Decides what a model is sent. `turn.py` is the place to start."""
