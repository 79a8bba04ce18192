"""Installs an adapter into its host, and takes it out again. There is a module for each host."""
