"""Shared vaults with members, fed by imports and by published sessions."""
