"""What the model is told, and how it reads: rules, the handoff, recall, nudges, slices, memos."""
