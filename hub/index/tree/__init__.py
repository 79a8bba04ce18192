"""The topic tree: building it, labelling it, and walking it with a beam."""
