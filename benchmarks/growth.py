"""Fuzzes the tag scanner, redaction, the transcript readers and memos, for crashes and for time.

Each input repeats a seeded jumble of the pieces that these look for, to one length and to ten times
that. A ratio near 10 is linear, and one near 100 quadratic.
"""

import random
import time
from collections.abc import Callable
from contextlib import suppress

from agent_sdk import HubError
from agent_sdk.tags import scan
from hub.admin import transcripts
from hub.notes.memos.markdown import memo
from hub.text.redaction import redact
from vaults.errors import VaultError

JUMBLES, LENGTH = 150, 10_000
PIECES = [
    *"<>/=:'\"`\n\\ -#*[]{},.@|a1Aя",
    *("<vault_write>", "</vault_write>", "<recall q=", "<think>", "```", "<![CDATA[", "~~~"),
    *("password", "token ", " is ", "://", "eyJ", "sk-", "-----BEGIN KEY-----", "curl ", "пароль "),
    *("User: ", "Anna: ", "[10:00] ", "2025-03-01 ", "#### ", "# aider chat started at 1\n"),
    *(
        '{"role":"user","content":"a"}\n',
        '{"type":"user","uuid":"1","parentUuid":"1","message":{}}\n',
    ),
    *("We decided to ", "TODO: ", "never ", "done", "<<<<<<< SEARCH\n", "<system>", "- [ ] "),
]


def read(text: str) -> None:
    with suppress(HubError, VaultError):
        transcripts.read(text.encode(), "f")


READERS: dict[str, Callable[[str], object]] = {
    "tag scanner": scan,
    "redaction": redact,
    "transcripts": read,
    "memo": lambda text: memo(
        [{"role": "user", "content": text}], "f", max_items=9, strict=True, since=None
    ),
}


def seconds(reader: Callable[[str], object], unit: str, length: int) -> float:
    text, started = unit * (length // len(unit)), time.process_time()
    reader(text)
    return max(time.process_time() - started, length / 10**7)  # Less is the clock's noise.


def main() -> None:
    chance = random.Random(0)
    units = [
        *PIECES,
        *("".join(chance.choices(PIECES, k=chance.randint(2, 4))) for _ in range(JUMBLES)),
    ]
    for name, reader in READERS.items():
        ratios = {u: seconds(reader, u, 10 * LENGTH) / seconds(reader, u, LENGTH) for u in units}
        worst = max(ratios, key=ratios.__getitem__)
        print(
            f"{name}: no crash in {len(units)} inputs; ten times the size takes at most "
            f"{ratios[worst]:.0f}x ({worst!r})",
            flush=True,
        )


if __name__ == "__main__":
    main()
