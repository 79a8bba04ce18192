"""What your own model gains, or spoils, as the reflection model. It spends that model's tokens.

found    of the rules in real prompts to coding agents, most of them implicit, those that are listed
false    listed rules, in 100 prompts, that no label covers; carried: those that are lasting too
updates  of LongMemEval's, those linked to what they update; unrelated: messages linked to others'

The classifier was trained on these prompts, so the figures before reflection flatter it.
"""

import json
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import links
from corpora import arguments

from agent_sdk import Agent, Hub
from hub.cli.local import LocalHub


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("url", help="of a Chat Completions server, such as http://HOST:11434/v1")
    parser.add_argument("model")
    parser.add_argument("--key-env", help="the variable that has the server's key")
    parser.add_argument("--most", type=int, default=1000, help="sessions, and questions, to take")
    options = parser.parse_args()
    sessions = json.loads((options.data / "real_prompts/labelled.json").read_bytes())["sessions"]
    questions = json.loads((options.data / "longmemeval/evidence.json").read_bytes())
    updates = [one for one in questions if one["kind"] == "knowledge-update"][: options.most]
    upstream = {"url": options.url, "key_env": options.key_env}
    settings = {
        "CRYSTAL_HUB_UPSTREAMS": json.dumps({"default": upstream}),
        "CRYSTAL_HUB_REFLECTION_MODEL": options.model,
        "CRYSTAL_HUB_REFLECTION_QUIET_MINUTES": "10000",
        "CRYSTAL_HUB_REFLECTION_TOKENS_A_DAY": "5000000",
    }
    with TemporaryDirectory() as folder, LocalHub(Path(folder), environment=settings) as hub:
        client = hub.client
        told = {client.agent(f"a{n}").name: one for n, one in enumerate(sessions[: options.most])}
        for name, session in told.items():
            tell(client.agent(name), session["prompts"])
        said = links.tell(client.agent("facts"), updates)

        def report(when: str) -> None:
            linked = links.measure(client.agent("facts"), updates, said)
            print(f"{when}: rules: {judged(client, told)}; updates: {linked}", flush=True)

        report("before")
        outcomes = Counter[str]()
        for name in (*told, "facts"):
            while (step := client.reflect(name)).more:
                outcomes[step.problem or "Answered."] += 1
        report("after")
        print(*(f"{count}: {outcome}" for outcome, count in outcomes.items()), sep="\n")


def tell(agent: Agent, prompts: list[str]) -> None:
    turns = ((("user", prompt), ("assistant", "Done.")) for prompt in prompts)
    history = [{"role": role, "content": text} for turn in turns for role, text in turn]
    agent.session("s", budget=100_000).window(history[:-1])
    agent.ingest("none", [], wait=True)


def judged(hub: Hub, told: dict[str, Any]) -> str:
    counts = Counter[str]()
    for name, session in told.items():
        rules, labels = hub.agent(name).session("s").rules(), session["lasting"] + session["task"]
        counts.update(
            prompts=len(session["prompts"]),
            labels=len(labels),
            found=sum(overlaps(label, [rule.text for rule in rules]) for label in labels),
            false=sum(not overlaps(rule.text, labels) for rule in rules),
            carried=sum(not overlaps(r.text, session["lasting"]) for r in hub.agent(name).rules()),
        )
    false, carried = (100 * counts[key] / counts["prompts"] for key in ("false", "carried"))
    return (
        f"found {counts['found']} of {counts['labels']}, false {false:.1f}, carried {carried:.1f}"
    )


def overlaps(text: str, others: list[str]) -> bool:
    own, *plain = (" ".join(re.findall(r"\w+", one.lower())) for one in (text, *others))
    return any(other in own or own in other for other in plain)


if __name__ == "__main__":
    main()
