"""What passes between agents. All of it rests on `grants.py`."""
