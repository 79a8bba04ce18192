"""The structure of Markdown: where its headings and its fenced code are."""

from itertools import pairwise

from markdown_it import MarkdownIt

_BLOCKS = MarkdownIt().disable(["inline", "html_block", "reference"])


def headings(text: str) -> list[tuple[int, int, str]]:
    """The line (from 0), level and title of each heading that is in no list or quotation."""
    return [
        (token.map[0], int(token.tag[1:]), title.content)
        for token, title in pairwise(_BLOCKS.parse(text))
        if token.type == "heading_open" and token.map and not token.level
    ]


def fences(text: str) -> list[tuple[range, bool]]:
    """The lines of each fenced block, its fences included, and whether it is closed."""
    if "```" not in text and "~~~" not in text:
        return []
    found = (token for token in _BLOCKS.parse(text) if token.type == "fence")
    blocks = ((range(*token.map), token.content) for token in found if token.map)
    return [
        (lines, len(lines) > len(code.removesuffix("\n").split("\n")) + bool(code))
        for lines, code in blocks
    ]
