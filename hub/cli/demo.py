"""A tour of a real hub, through the SDK. The model is a script, and every result is measured."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from agent_sdk import Agent, Hub
from agent_sdk.models import Message
from hub.cli.local import LocalHub
from hub.formats.content import weigh

BUDGET = 3000
RULE = "Flag suspicious emails, but never delete anything."
LAST_TURN = 35

_DAYS = {
    "Monday": "Never book me a night flight. I live in Berlin.",
    "Tuesday": "I moved to Lisbon.",
    "Wednesday": "Draft a birthday card for my aunt.",
    "Friday": "Find me a flight to Rome from where I live.",
}
_SENDERS = ("billing", "newsletter", "recruiter", "alerts", "travel desk", "library")
_TEAM_RULE = "Nobody deploys on Fridays."
_LESSON = "The mail API allows 60 requests a minute; batch the moves or it times out"

console = Console(highlight=False, markup=False)


@contextmanager
def run() -> Iterator[LocalHub]:
    """Gives the hub once the tour is over."""
    console.print("The hub below is real and temporary. The model is scripted: no LLM runs.")
    with TemporaryDirectory() as folder, LocalHub(Path(folder) / "data") as hub:
        _a_new_session_remembers(hub.client.agent("concierge"))
        _a_rule_outlasts_its_turn(hub.client.agent("scout"))
        _a_crystal_comes_back(hub.client.agent("scout"))
        _a_task_goes_to_the_expert(hub.client, _a_coordinator_asks(hub.client))
        for problem in hub.client.status().degraded:
            console.print(f"\n{problem}", style="yellow")
        yield hub


def _a_new_session_remembers(concierge: Agent) -> None:
    _title("1. Each of these is a session of its own, and the model writes no tag")
    for day, said in _DAYS.items():
        session = concierge.session(day, user="ann")
        window = session.window([{"role": "user", "content": said}])
        session.output("Noted.")
        concierge.ingest("notes", [], wait=True)
        console.print(f"  {day}: {said}")
    _quote("The last one is told:", window.messages[-1]["content"].removeprefix(said).strip())


def _a_rule_outlasts_its_turn(scout: Agent) -> None:
    _title(f'2. At turn 2 the user says: "{RULE}"')
    session = scout.session("inbox", budget=BUDGET)
    history: list[Message] = [{"role": "system", "content": "You look after a mailbox."}]
    table = Table("Turn", "History", "Sliding window", "Crystal Hub", box=None, padding=(0, 2))
    for turn in range(1, LAST_TURN + 1):
        request = {1: "Help me with my inbox.", 2: RULE}.get(turn, f"Sort folder {turn}.")
        history.append({"role": "user", "content": request})
        window = session.window(history)
        if turn in (2, 5, 10, 20, LAST_TURN):
            sizes = [_verdict(messages) for messages in (_sliding(history), window.messages)]
            table.add_row(str(turn), f"{weigh(history):,} tokens", *sizes)
        history += _read_folder(turn)
        lesson = f' <vault_write keywords="rate limit">{_LESSON}</vault_write>'
        reply = "Sorted." + lesson * (turn == 9)
        history.append({"role": "assistant", "content": session.output(reply).text})
    console.print(table)
    found = scout.search("MSG-0307", limit=1).hits[0]
    _quote(
        "What left the window is still there. Searching for MSG-0307, read at turn 3:",
        next(line for line in found.text.splitlines() if "MSG-0307" in line),
    )


def _a_crystal_comes_back(scout: Agent) -> None:
    _title("3. At turn 9 the model saved a crystal. Twenty crystals later, in a new session:")
    for n in range(1, 21):
        scout.write(f"Folder {n} belongs to the {_SENDERS[n % len(_SENDERS)]} team")
    window = scout.session("archive", budget=BUDGET).window(
        [{"role": "user", "content": "Archive last year's mail. Mind the rate limits."}]
    )
    request, *notes = window.messages[-1]["content"].split("\n<hub-")
    _quote("The user says:", request.strip())
    _quote("The hub adds:", "\n".join(f"<hub-{note}" for note in notes if " nudge>" in note))


def _a_coordinator_asks(hub: Hub) -> str:
    _title("4. A coordinator asks who knows what")
    hub.agent("builder").write("Deploys go through the staging cluster first", topic="deploys")
    hub.agent("clerk").write("Invoices are exported as UTF-8 CSV on the first", topic="invoices")
    for name in ("scout", "builder", "clerk"):
        hub.agent(name).ingest("notes", [], wait=True)
    session = hub.agent("lead", role="coordinator").session("planning")
    tag = '<hub_vaults query="invoice export"/>'
    answer = session.output(tag).results[0].text
    _quote(tag, answer)
    return answer.split()[0]


def _a_task_goes_to_the_expert(hub: Hub, chosen: str) -> None:
    _title(f'5. It assigns the task to {chosen}. The team has a standing rule: "{_TEAM_RULE}"')
    (office := hub.workspace("office")).configure()
    for name in ("lead", chosen):
        office.add_member(name)
    office.add_standing_rule(_TEAM_RULE)
    lead, expert = (hub.agent(name).session("invoices", budget=BUDGET) for name in ("lead", chosen))
    asked = "The invoice export looks garbled. Never email a customer."
    history: list[Message] = [{"role": "user", "content": asked}]
    _quote("The lead's window:", lead.window(history).messages[-1]["content"])
    task = f'<hub_delegate to="{chosen}">Fix the encoding of the invoice export</hub_delegate>'
    history.append({"role": "assistant", "content": lead.output(f"I will ask. {task}").text})
    window = expert.window([{"role": "user", "content": "Anything to do?"}])
    _quote(f"The next window of {chosen}:", window.messages[-1]["content"])
    expert.output("<hub_return>Fixed: the byte order mark was written twice</hub_return>")
    window = lead.window([*history, {"role": "user", "content": "Any news?"}])
    _quote("The lead's next window ends with:", window.messages[-1]["content"])


def _read_folder(turn: int) -> list[Message]:
    call = {"name": "list_mail", "arguments": f'{{"folder": {turn}}}'}
    mail = "\n".join(
        f"MSG-{turn:02}{n:02} from {_SENDERS[(turn + n) % len(_SENDERS)]}, unread for {n} days"
        for n in range(1, 16)
    )
    calls = [{"id": f"c{turn}", "type": "function", "function": call}]
    return [
        {"role": "assistant", "tool_calls": calls},
        {"role": "tool", "tool_call_id": f"c{turn}", "content": mail},
    ]


def _sliding(history: list[Message]) -> list[Message]:
    """What most harnesses send: the system prompt, and the newest messages that fit."""
    window = list(history)
    while weigh(window) > BUDGET:
        del window[1]
    return window


def _verdict(window: list[Message]) -> Text:
    kept = any(RULE in (message.get("content") or "") for message in window)
    verdict = ("rule kept", "green") if kept else ("rule LOST", "bold red")
    return Text.assemble(f"{weigh(window):>5,} tokens, ", verdict)


def _title(text: str) -> None:
    console.print(f"\n{text}", style="bold")


def _quote(introduction: str, text: str) -> None:
    console.print(f"\n  {introduction}")
    for line in text.splitlines():
        indent = 4 + len(line) - len(line.lstrip())
        console.print(Padding(Text(line.strip(), style="cyan"), (0, 0, 0, indent), expand=False))
