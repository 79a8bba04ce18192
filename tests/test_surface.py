"""What a release offered keeps working, and what is new is public on purpose."""

import json

import pytest
from paths import RELEASES, ROOT
from surface import surface


def pairs(names):
    return {(name, part) for name, parts in names.items() for part in ["", *parts]}


PINNED = {
    path.parent.name: json.loads(path.read_bytes()) for path in RELEASES.glob("*/surface.json")
}
UNRELEASED = json.loads((ROOT / "tests/unreleased.json").read_bytes())


@pytest.mark.parametrize("release", PINNED)
def test_nothing_that_was_released_is_gone(release):
    assert pairs(PINNED[release]) - pairs(surface()) == set()


def test_all_that_is_new_is_listed():
    assert pairs(surface()).difference(*map(pairs, PINNED.values())) == {
        (name, part) for name, parts in UNRELEASED.items() for part in parts
    }


@pytest.mark.parametrize(
    "path", ["/healthz", "/metrics", "/openapi.json", "/", "/dashboard/app.js"]
)
def test_the_routes_that_are_no_operations_answer(http, path):
    assert http.get(path).status_code == 200
