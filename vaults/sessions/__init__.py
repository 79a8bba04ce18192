"""What a vault stores for each session: its events, ledger, window and turns."""
