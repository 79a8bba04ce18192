"""The calls of an agent's loop: a window before the model runs, its output after."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from agent_sdk import models, tags
from agent_sdk.errors import TooLarge
from hub.access import Access
from hub.context import origins
from hub.context.messages import reply_identity
from hub.context.state import State
from hub.context.turn import Turn
from hub.context.window import Ask, make_window
from hub.doors import commands, tools
from hub.doors.tags import guide, run_tags
from hub.operations.operation import AGENT, SESSION, Call, operation
from hub.requests import Id, Offset, Request, text

LONGEST_OUTPUT = 2_000_000

Tokens = Annotated[int, Field(le=100_000_000)]


class Window(Request):
    messages: list[dict[str, Any]]
    """The host's whole history or, with `base`, what is new."""
    budget: Tokens = Field(gt=0)
    """The most tokens that the model takes."""
    format: models.Format = "openai"
    system: str | list[Any] | None = None
    """The system prompt, in the Anthropic format."""
    base: Id | None = None
    """The last window's `cursor`. A 409 means that the whole history has to be sent."""
    reserve: Tokens = Field(0, ge=0)
    """Tokens of the budget to leave free, for tool schemas and the reply."""
    usage: dict[str, Any] | None = None
    """The provider's `usage` for the last window, which corrects the token estimate."""
    query: str | None = None
    """The user's request, from a host that withholds the current turn."""
    tags: bool = True
    """Whether the tag guide follows the system prompt. The session's first window decides."""


class Output(Request):
    text: str
    """The model's reply, tags and all."""
    id: Id | None = None
    """With the same id again, the stored reply is replayed and no tag runs twice."""


class Command(Request):
    line: Annotated[str, *text(30_000)]
    """Such as `/context show`."""


class Paging(Request):
    limit: Annotated[int, Field(ge=1, le=10**9)] | None = None
    offset: Offset = 0
    times: bool = False
    """Whether each message gets its `time`, in seconds since 1970."""


class Formatted(Request):
    format: models.Format = "openai"


class ToolCall(Request):
    name: Id
    arguments: str | dict[str, Any] = ""
    """As the model gave them: an object, or its JSON."""


@operation(f"POST {SESSION}/window", Access.OWNER)
def window(call: Call, request: Window) -> models.Window:
    """Stores what is new in a history, and gives what to send to the model."""
    ask = Ask(
        **{name: getattr(request, name) for name in Window.model_fields if name != "tags"},
        guide=lambda mark: guide(call, mark) if request.tags else "",
    )
    with call.vault.db.transaction():
        return make_window(turn_of(call), ask)


def turn_of(call: Call) -> Turn:
    session, heartbeats = call.session(), call.runtime.heartbeats
    state = State.of(session)
    return Turn(call.vault, session, state, call.retrieval, heartbeats, call.reach, call.ties)


@operation(f"POST {SESSION}/output", Access.OWNER)
def output(call: Call, request: Output) -> models.Reply:
    """Runs the tags in a model's reply, and keeps the reply searchable."""
    if len(request.text) > LONGEST_OUTPUT:
        raise TooLarge(f"A reply may have {LONGEST_OUTPUT:,} characters. Send it in parts.")
    pieces = tags.scan(request.text)

    def write() -> models.Reply:
        session, visible = call.session(), tags.visible(pieces)
        results, needs_turn = run_tags(call, pieces)
        for result in results:
            session.window.post(
                "results", f"{result.tag}{'' if result.ok else ' failed'}: {result.text}"
            )
        reply = {"role": "assistant", "content": request.text}
        draft = replace(
            origins.draft(reply, None, call.runtime.heartbeats), digest=reply_identity(reply)
        )
        session.stream.await_reply(draft, None if visible == request.text else request.text)
        session.stream.touch()
        return models.Reply(text=visible, results=results, needs_turn=needs_turn)

    return call.once(request.id or call.key, request.text, models.Reply, write)


@operation(f"POST {SESSION}/command", Access.OWNER, writes=True)
def command(call: Call, request: Command) -> models.Answer:
    """Answers a slash command."""
    return models.Answer(text=commands.answer(call, request.line))


@operation(f"GET {SESSION}/history", Access.READER)
def history(call: Call, request: Paging) -> models.History:
    """Gives the session's current branch, exactly as it was sent."""
    session = call.session(create=False)
    with call.vault.db.snapshot():
        state, head = State.of(session), session.stream.head()
        prompt = state.system if state.format == "openai" else []
        events = session.stream.events(max(request.offset - len(prompt), 0), request.limit or -1)
    bodies = [event.body | ({"time": event.time} if request.times else {}) for event in events]
    messages = (prompt[request.offset :] + bodies)[: request.limit]
    return models.History(messages=messages, total=len(prompt) + (head.position if head else 0))


@operation(f"GET {AGENT}/tools", Access.OWNER)
def tool_list(call: Call, request: Formatted) -> models.Tools:
    """Gives every tag as a native tool schema, for models that prefer tool calls."""
    return models.Tools(tools=tools.schemas(call, request.format))


@operation(f"POST {SESSION}/tool", Access.OWNER, writes=True)
def tool_run(call: Call, request: ToolCall) -> models.TagResult:
    """Runs one call of those tools. A failure is a result, worded for the model."""
    return tools.run(call, request.name, request.arguments, tools.tagged(call))
