"""What a release offered keeps working, and what is new is public on purpose."""

import json

import pytest
from paths import RELEASES
from surface import surface


def pairs(names):
    return {(name, part) for name, parts in names.items() for part in ["", *parts]}


SESSION = "/v1/agents/{agent}/sessions/{session}"
PINNED = {
    path.parent.name: json.loads(path.read_bytes()) for path in RELEASES.glob("*/surface.json")
}
UNRELEASED = {
    *((f"crystal-hub {name}", "--encoding") for name in ("import", "index", "memo")),
    *((f"crystal-hub {name}", "--encoding") for name in ("vault write", "vault edit")),
    ("crystal-hub workspace import", "--encoding"),
    *((f"agent_sdk.models.{name}", "sources") for name in ("SliceRule", "SliceEntry")),
    *(("agent_sdk.models.Rule", name) for name in ("later", "lifetime", "session", "time", "why")),
    ("agent_sdk.models.Hit", "later"),
    ("agent_sdk.models", "Quotation"),
    ("tags", "rule_add"),
    ("tags", "rule_lift"),
} | pairs(
    {
        "GET /v1/agents/{agent}/rules": ["-> rules"],
        f"POST {SESSION}/rule-add": ["-> rules", "lifetime", "quotation", "tool rule_add"],
        f"POST {SESSION}/rule-lift": ["-> text", "id", "quotation", "tool rule_lift"],
        "agent_sdk.Agent.rules": ["0:self"],
        "agent_sdk.AsyncAgent.rules": ["0:self"],
        "agent_sdk.models.Quotation": ["id", "text", "time"],
    }
)


@pytest.mark.parametrize("release", PINNED)
def test_nothing_that_was_released_is_gone(release):
    assert pairs(PINNED[release]) - pairs(surface()) == set()


def test_all_that_is_new_is_listed():
    assert pairs(surface()).difference(*map(pairs, PINNED.values())) == UNRELEASED


@pytest.mark.parametrize(
    "path", ["/healthz", "/metrics", "/openapi.json", "/", "/dashboard/app.js"]
)
def test_the_routes_that_are_no_operations_answer(http, path):
    assert http.get(path).status_code == 200
