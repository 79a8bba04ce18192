"""What is worth showing to a model: rules, nudges, recall, memos and slices."""
