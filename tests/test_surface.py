"""What a release offered stays unless the changelog names it, and what is new is listed."""

import json
import re

import pytest
from paths import RELEASES, ROOT
from surface import surface


def pairs(names):
    return {(name, part) for name, parts in names.items() for part in ["", *parts]}


PINNED = {
    path.parent.name: json.loads(path.read_bytes()) for path in RELEASES.glob("*/surface.json")
}
UNRELEASED = json.loads((ROOT / "tests/unreleased.json").read_bytes())


def is_named(name, part, changes):
    """Whether the changes have it in code marks: the part if one went, or else the whole."""
    own = re.sub(r"^(-> |tool |\d+:)|=.*", "", part) or name.removeprefix("agent_sdk.")
    return re.search(rf"`([^`\n]*[ .])?{re.escape(own)}`", changes) is not None


@pytest.mark.parametrize("release", PINNED)
def test_nothing_that_was_released_is_gone_unless_the_changelog_names_it(release):
    since = (ROOT / "CHANGELOG.md").read_text().partition(f"\n## {release}\n")[0]
    gone = pairs(PINNED[release]) - pairs(now := surface())
    wholes_and_parts = {(name, part if name in now else "") for name, part in gone}
    assert {one for one in wholes_and_parts if not is_named(*one, since)} == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [("`Topic.words` is gone.", True), ("Its words are gone.", False), ("`keywords`", False)],
)
def test_a_removal_counts_as_named_only_in_code_marks(changes, expected):
    assert is_named("GET /tree", "-> words", changes) == expected


def test_all_that_is_new_is_listed():
    assert pairs(surface()).difference(*map(pairs, PINNED.values())) == {
        (name, part) for name, parts in UNRELEASED.items() for part in parts
    }


@pytest.mark.parametrize(
    "path", ["/healthz", "/metrics", "/openapi.json", "/", "/dashboard/app.js"]
)
def test_the_routes_that_are_no_operations_answer(http, path):
    assert http.get(path).status_code == 200
