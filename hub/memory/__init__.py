"""What was said, and what it is: own words, statements, labels, links, rules and forgetting."""
