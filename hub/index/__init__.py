"""Gives text its vectors, and keeps the topic tree: embedders, their jobs and the indexer."""
