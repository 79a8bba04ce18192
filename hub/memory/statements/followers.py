"""What has to be shown after a statement: the latest linked to it, and what changed those."""

from collections.abc import Callable, Iterable, Mapping

from agent_sdk.models import Quotation
from vaults.provenance import Sourced
from vaults.statements import Statement, Statements

Lookup = Callable[[list[int]], Mapping[int, Mapping[Statement, bool]]]


class Followers:
    """The links from some statements onward, read in a few queries."""

    def __init__(self, look_up: Lookup, numbers: Iterable[int]) -> None:
        self._next: dict[int, Mapping[Statement, bool]] = {}
        is_first = True
        while numbers := list(set(numbers) - self._next.keys()):
            self._next |= {number: {} for number in numbers} | dict(look_up(numbers))
            numbers = [one.number for one in self._after(numbers, any_link=is_first)]
            is_first = False

    def _after(self, numbers: Iterable[int], *, any_link: bool) -> set[Statement]:
        """A mention of a mention has drifted off the subject, so only changes lead further."""
        links = (link for number in numbers for link in self._next.get(number, {}).items())
        return {one for one, changes in links if changes or any_link}

    def of(self, *numbers: int, with_mentions: bool = True) -> list[Statement]:
        """Gives all that follows these statements, in the order that it was said."""
        if not any(map(self._next.get, numbers)):
            return []
        found = new = self._after(numbers, any_link=with_mentions)
        while new := self._after((one.number for one in new), any_link=False) - found:
            found = found | new
        return sorted(found, key=lambda one: (one.time, one.number))


def later_lines(statements: Iterable[Statement]) -> Sourced:
    """Words later statements, to be put right after the one that they follow."""
    listed = list(statements)
    lines = (f"\n  Later, {_occasion(one)} said: {one_line(one.text)}" for one in listed)
    return Sourced.of("".join(lines), (one.source for one in listed))


def later_than(store: Statements, events: Iterable[int], quoted: str) -> list[Statement]:
    """The followers of the statements of those events that a quotation has, if it lacks them.

    For a reply, they are the words that refuted it.
    """
    quoted, events = one_line(quoted), list(events)
    shown = [one.number for one in store.of_events(events) if _is_in(one, quoted)]
    later = [one for one in Followers(store.followers, shown).of(*shown) if one.number not in shown]
    return later + [one for some in store.refuting(events).values() for one in some]


def quotations(statements: Iterable[Statement]) -> list[Quotation]:
    return [
        Quotation.model_validate(
            {"id": one.source, "text": one_line(one.text), "time": one.time}
            | {"statement": one.number, "project": one.project}
        )
        for one in statements
    ]


def one_line(text: str) -> str:
    return " ".join(text.split())


def _occasion(statement: Statement) -> str:
    asked = f"asked “{one_line(statement.asked)}”, " if statement.asked else ""
    return asked + one_line(statement.speaker or "the user")


def _is_in(statement: Statement, quoted: str) -> bool:
    """A quotation may break off within a sentence, and a list's item stands below its heading."""
    text = one_line(statement.text.rpartition(":\n")[2])
    return text[:40] in quoted or text[-40:] in quoted
