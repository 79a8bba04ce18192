"""Pure functions on text: sentences, dates, tokens, Markdown, JSON and redaction."""
