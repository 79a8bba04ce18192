"""Adapters for agent hosts. They translate and call the hub, and need nothing of the server."""
