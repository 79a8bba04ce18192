"""Where in a document a section stands."""

from vaults.text import shorten


class HeadingPath:
    """The headings that a place stands under."""

    def __init__(self) -> None:
        self._titles: dict[int, str] = {}

    def enter(self, level: int, title: str) -> None:
        above = {outer: text for outer, text in self._titles.items() if outer < level}
        self._titles = above | {level: shorten(title, 80)}

    def __str__(self) -> str:
        return " > ".join(list(dict.fromkeys(self._titles.values()))[-3:])
