import json
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import ROOT
from tag_fragments import FRAGMENTS

from agent_sdk import TagFilter
from agent_sdk.tags import NAMES, Scanner, Tag, Unclosed, scan, visible
from hub.operations import OPERATIONS

CASES = json.loads((ROOT / "tests/agent_sdk/tag_cases.json").read_bytes())["cases"]
streams = st.lists(st.sampled_from(FRAGMENTS), max_size=24).map("".join)


def joined(pieces):
    merged = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        elif piece:
            merged.append(piece)
    return merged


def streamed(chunks):
    scanner = Scanner()
    return joined([piece for chunk in chunks for piece in scanner.feed(chunk)] + scanner.flush())


@settings(max_examples=500)
@given(streams)
def test_every_split_gives_one_result(text):
    whole = joined(scan(text))
    assert streamed(text) == whole
    for n in range(len(text)):
        assert streamed([text[:n], text[n:]]) == whole


@given(streams)
def test_text_without_a_complete_tag_is_unchanged(text):
    pieces = scan(text)
    assert any(isinstance(piece, Tag) for piece in pieces) or visible(pieces) == text


def described(piece):
    if isinstance(piece, Tag):
        return {"tag": piece.name, "attributes": piece.attributes, "body": piece.body}
    return {"unclosed": piece.name} if isinstance(piece, Unclosed) else piece


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_tags_are_found_and_quotations_are_text(case):
    assert list(map(described, joined(scan(case["text"])))) == case.get("pieces", [case["text"]])


def test_the_filter_holds_back_only_what_may_be_a_tag():
    hide = TagFilter()
    chunks = ["Sure. <vault", "_write>secret</vault_wr", "ite> If a <", " b, fine. <scratchpad>x"]
    assert list(map(hide.feed, chunks)) == ["Sure. ", "", " If a ", "< b, fine. "]
    assert hide.flush() == "<scratchpad>x"


def test_an_overlong_opening_is_reported_at_any_split():
    text = f'<recall query="{"x" * 5000}"/>'
    assert streamed([text[:4096], text[4096:]]) == joined(scan(text))
    assert Unclosed("recall") in scan(text)


def test_the_scanner_knows_exactly_the_operations_that_have_tags():
    assert {name for name, operation in OPERATIONS.items() if operation.tag} == NAMES


@pytest.mark.parametrize(
    "unit",
    ["`x`<recall> ", "<recall><![CDATA[", "a <think> ", "` `` ``` ", "<compact><evict>", "<"],
)
def test_work_grows_as_the_text_does(unit):
    def calls(text):
        made = []
        sys.setprofile(lambda *_: made.append(None))
        try:
            streamed(text)
        finally:
            sys.setprofile(None)
        return len(made)

    assert calls(unit * 400) < 4.5 * calls(unit * 100)


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, mismatches those. `(?>(?:…)*)` means the same."""
    root, possessive = ROOT, re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")
    sources = [p for top in ("agent_sdk", "hub", "vaults") for p in (root / top).rglob("*.py")]
    assert sources and [path for path in sources if possessive.search(path.read_text())] == []
