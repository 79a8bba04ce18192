"""Stands between a client and its model provider. `exchange.py` is the place to start."""
