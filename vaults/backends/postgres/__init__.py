"""The backend for several hubs: one PostgreSQL database, in which a vault is a column."""
