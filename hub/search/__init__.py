"""From a query to hits. `searcher.py` is the one entry point."""
