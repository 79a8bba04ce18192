"""From a request to what is worth showing: query, candidates, features, ranker, threads, pack.

`searcher.py` runs the first four, for every use alike. All of it runs outside the write lock.
"""
