"""Decides what a model is sent. `window.py` is the place to start."""
