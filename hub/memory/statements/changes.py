"""Finds, by a trained model of pairs, the earlier statements that a new one changes."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hub.index.embedders.calibration import Calibration
from hub.memory.labels import RULE_KINDS, shipped
from hub.memory.statements.subjects import subject_of
from hub.network import networks
from hub.text.sentences import is_question, shape_of
from vaults.index.matrices import Matrix
from vaults.index.vectors import Array, highest
from vaults.statements import Link, Statement
from vaults.vault import Vault

CLOSEST = 8
"""How many earlier statements are weighed for being close in meaning."""

_BATCH, _HORIZON = 512, 5000  # Statements in one step, and how many before each are compared.
_MOST_LINKS, _BESIDE_THE_BEST = 3, 0.85  # A change is mostly of one thing, said once or twice.
_ONE_AT_A_TIME = ("home", "contact", "job", "diet")  # A second statement is seldom an addition.
_TOO_BROAD = "tooling"  # Two of a project's conventions seldom have to do with each other.
_NUMBER = re.compile(r"\d+")


def link_a_batch(vault: Vault, model: Calibration) -> bool:
    """Links a batch of statements that have their vectors. Says whether there may be more."""
    if not (batch := vault.statements.uncompared(_BATCH)):
        return False
    (matrix,) = vault.matrices.of("statement")
    verdicts = [one for id in batch for one in _verdicts(vault, matrix, id, model)]
    with vault.db.transaction(durable=False):
        for link, holds in verdicts:
            if holds:
                vault.statements.link([link])
            else:
                vault.statements.unlink(link.earlier, link.later)
        vault.statements.mark_compared(list(batch.values()))
    return len(batch) == _BATCH


def may_change(new: Statement, old: Statement) -> bool:
    """A question settles nothing, and neither do words that are not meant or not the user's."""
    earlier, later = (old, new) if old.precedes(new) else (new, old)
    is_apart = earlier.event != later.event and earlier.text != later.text
    asks = any(is_question(one.text) and one.kind == "none" for one in (old, new))
    return is_apart and not asks and old.frame == new.frame and old.speaker == new.speaker


def features(new: Statement, rivals: Sequence[Statement], closeness: Array) -> dict[str, ArrayLike]:
    """A row for each rival. History may be imported late, so either of a pair may be the later."""
    rows, alike = [], [old for old in rivals if shape_of(old.text) == shape_of(new.text)]
    for old in rivals:
        earlier, later = (old, new) if old.precedes(new) else (new, old)
        before, after = subject_of(earlier.text), subject_of(later.text)
        shared = (before & after) - shipped().common
        numbers = [set(_NUMBER.findall(one.text)) for one in (earlier, later)]
        is_same_topic = old.topic == new.topic and old.topic not in ("", _TOO_BROAD)
        rows.append(
            {
                "shared words": min(len(shared), 4) / 4,
                "share of words": len(shared) / (min(len(before), len(after)) + 1),
                "same topic": is_same_topic,
                "other topic": bool(old.topic and new.topic) and old.topic != new.topic,
                "change on the topic": later.change * is_same_topic,
                "one at a time": is_same_topic and old.topic in _ONE_AT_A_TIME,
                "later is a change": later.change,
                "earlier is a change": earlier.change,
                "both are fleeting": not (old.standing or new.standing),
                "other numbers": all(numbers) and numbers[0] != numbers[1],
                # Many that differ only in their numbers are a log, whose entries change nothing.
                "in a series": (old in alike) * min(len(alike) - 1, 4) / 4,
                "same opening": earlier.text.split()[:3] == later.text.split()[:3],
                "both tell": min(old.tells or 0, new.tells or 0),
                "earlier stands": min(earlier.standing, 1),
                "later stands": min(later.standing, 1),
                "earlier is a rule": earlier.kind in RULE_KINDS,
                "both are rules": earlier.kind in RULE_KINDS and later.kind in RULE_KINDS,
                "other kind of thing": abs(old.of_work - new.of_work),
                "other project": bool(old.project and new.project and old.project != new.project),
            }
        )
    columns: dict[str, ArrayLike] = {name: [float(row[name]) for row in rows] for name in rows[0]}
    changed = np.asarray(columns["later is a change"]) * closeness
    return columns | {
        "close change": changed,
        "closeness": closeness,
        "behind the closest": closeness.max() - closeness,
    }


def _verdicts(
    vault: Vault, matrix: Matrix, passage: int, model: Calibration
) -> list[tuple[Link, bool]]:
    """The links that hold, and those by words that do not."""
    row = int(matrix.ids.searchsorted(passage))
    if row in (0, len(matrix.ids)) or matrix.ids[row] != passage:
        return []
    recent, own = slice(max(row - _HORIZON, 0), row), matrix.vectors[row]
    is_users = np.isin(matrix.streams[recent], vault.statements.streams_of_the_user(passage))
    closest = highest(matrix.vectors[recent] @ own - 2 * ~is_users, CLOSEST)
    found = vault.statements.rivals(passage, matrix.ids[recent][closest].tolist())
    new, _ = found.pop(passage, (None, False))
    if not (new and model.understands(new.text)):
        return []
    found = {id: one for id, one in found.items() if id in matrix.ids and may_change(new, one[0])}
    if not found:
        return []
    closeness = matrix.vectors[matrix.ids.searchsorted(list(found))] @ own / model.spread
    network, rivals = networks()["links"], [old for old, _ in found.values()]
    chances = network.probabilities(network.table(features(new, rivals, closeness), len(rivals)))
    best, verdicts = highest(chances, _MOST_LINKS), []
    least = max(network.thresholds["link"], chances.max() * _BESIDE_THE_BEST)
    for n, (old, is_linked) in enumerate(found.values()):
        earlier, later = (old, new) if old.precedes(new) else (new, old)
        link = Link(earlier.number, later.number, True, "meaning")
        # Within a task, a terse correction is better known by its words and its place.
        is_in_a_task = old.stream == new.stream and earlier.kind != "lasting"
        if n in best and chances[n] >= least:
            verdicts += [(link, True), *((one, True) for one in _lead_in(vault, link, later))]
        elif is_linked and not is_in_a_task and chances[n] < network.thresholds["mention"]:
            verdicts.append((link, False))
    if new.kind == "change" and chances.max() >= least:
        # It was taken to correct the message before it only for want of a better match.
        kept = {link.earlier for link, holds in verdicts if holds}
        guesses = (one for one in vault.statements.guessed_for(new) if one not in kept)
        verdicts += ((Link(one, new.number, True, "sequence"), False) for one in guesses)
    return verdicts


def _lead_in(vault: Vault, link: Link, later: Statement) -> list[Link]:
    """A change may take two sentences, of which only the second names its subject."""
    before = vault.statements.before(later, 1)
    own = (one for one in before if one.event == later.event and one.kind == "change")
    return [link._replace(later=one.number) for one in own]
