"""Chooses which of a session's rules are shown, and when."""

from functools import lru_cache
from itertools import islice

from hub.memory import origins
from hub.memory.rules import form
from hub.search.embedders.calibration import Calibration
from hub.text import tokens
from hub.text.sentences import LONGEST_RULE, sentences
from vaults.index.terms import content_terms
from vaults.index.vectors import Array
from vaults.provenance import Sourced
from vaults.rules import Rule
from vaults.sessions.streams import Event
from vaults.vault import Session, Vault

RULE = 0.45
"""The score from which a sentence counts as a rule."""
POSSIBLE = 0.25
MEANING_WEIGHT = 1.1

_DOUBTFUL = 0.1  # From here on, a sentence still comes back when a request bears on it.
_SHARE = 0.25
_POSSIBLE_SHARE = 0.12
_PIN_SHARE = 0.5
_RECALL_SHARE = 0.06
_MAX_RECALLED = 4
_RELEVANT = 0.3
_MAX_DOUBTFUL = 100
HEADING = "The user's rules, in order. A later one wins:"


def enter(session: Session, event: Event) -> None:
    for sentence in sentences(origins.own_words(event.body)):
        score = form.score(sentence) if len(sentence) <= LONGEST_RULE else 0
        if score > 0 and not origins.is_small_talk(sentence):
            session.rules.add(event.number, sentence, score)


def announce_pin(session: Session, rule: Rule) -> None:
    if (note := ("pin", f"Pinned for this session: {rule.text}")) not in session.window.waiting():
        session.window.post(*note, [rule.id])


def weigh(vault: Vault, session: Session, calibration: Calibration | None) -> None:
    """Takes meaning into account for the sentences that have their vectors by now."""
    if calibration and (unweighed := session.rules.unweighed()):
        for number, vector in zip(*vault.vectors.of_sources("rule", [*unweighed]), strict=True):
            meaning = calibration.understands(unweighed[number]) * calibration.probe.score(vector)
            session.rules.weigh(number, MEANING_WEIGHT * meaning)


def rules(session: Session, least: float = RULE) -> list[Rule]:
    return session.rules.scoring(RULE, (least, _MAX_DOUBTFUL))


def section(rules: list[Rule], shown: str, room: int) -> Sourced:
    """The best of the rules that `shown` lacks. Pins come first, and have a share of their own."""
    missing = [r for r in rules if (r.pinned_by or r.score >= RULE) and not r.is_in(shown)]
    pins = best([rule for rule in reversed(missing) if rule.pinned_by], int(room * _PIN_SHARE))
    said = sorted((r for r in missing if not r.pinned_by), key=lambda r: (-r.score, -r.number))
    chosen = pins + best(said, int(room * _SHARE))
    if more := len(missing) - len(chosen):
        text = f"{_listed(chosen).text}\n({more} more come back when a request bears on them.)"
        return Sourced(text.strip(), _listed(chosen).sources)
    return _listed(chosen)


def doubtful_section(rules: list[Rule], shown: str, room: int) -> Sourced:
    """Wording and meaning miss some rules, so the likeliest of the other sentences stay too."""
    others = [r for r in rules if not (r.pinned_by or r.score >= RULE or r.is_in(shown))]
    used = sum(tokens.count(rule.text) + 2 for rule in rules if rule.score >= RULE)
    limit = min(int(room * _SHARE) - used, int(room * _POSSIBLE_SHARE))
    chosen = best(sorted(others, key=lambda rule: (-rule.score, -rule.number)), limit)
    return _listed(chosen, "The user also said this, perhaps only for the moment:")


def bearing_on(
    vault: Vault,
    session: Session,
    request: str | None,
    vector: Array | None,
    shown: str,
    since: int,
    room: int,
) -> Sourced:
    """Rules out of view that concern the request, or that were cut out of this turn's messages."""
    known = rules(session, _DOUBTFUL)
    just_said = [r for r in known if (r.position or 0) > since]
    cut_out = [rule for rule in just_said if rule.score >= RULE and not rule.is_in(shown)]
    related = _related(vault, request, vector, known) if request and known else []
    relevant = list(islice((rule for rule in related if not rule.is_in(shown)), _MAX_RECALLED))
    chosen = best(list(dict.fromkeys(cut_out + relevant)), int(room * _RECALL_SHARE) + 40)
    return _listed(chosen, "The user said this earlier. It holds unless changed since:")


def _related(vault: Vault, request: str, asked: Array | None, rules: list[Rule]) -> list[Rule]:
    cosines: dict[int, float] = {}
    numbers, vectors = vault.vectors.of_rules([rule.number for rule in rules])
    if numbers and asked is not None:
        cosines = dict(zip(numbers, (vectors @ asked).tolist(), strict=True))
    wanted = set(content_terms(request))

    def relevance(rule: Rule) -> float:
        shared = len(wanted.intersection(_terms_of(rule.text))) / max(len(wanted), 1)
        return cosines.get(rule.number, shared) + shared / 2 - max(RULE - rule.score, 0) / 2

    ranked = sorted(((relevance(rule), rule) for rule in rules), key=lambda pair: -pair[0])
    return [rule for score, rule in ranked if score >= _RELEVANT]


_terms_of = lru_cache(maxsize=4096)(content_terms)


def best(ranked: list[Rule], limit: int) -> list[Rule]:
    """A rule is shown whole or not at all."""
    chosen = []
    for rule in ranked:
        if (cost := tokens.count(rule.text) + 2) <= limit:
            chosen.append(rule)
            limit -= cost
    return chosen


def _listed(rules: list[Rule], heading: str = HEADING) -> Sourced:
    lines = [f"- {rule.text}" for rule in sorted(rules, key=lambda rule: rule.order)]
    return Sourced.of("\n".join([heading, *lines]) if lines else "", (rule.id for rule in rules))
