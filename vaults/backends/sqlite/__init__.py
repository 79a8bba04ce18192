"""The default backend: a folder of SQLite files, which one hub serves."""
