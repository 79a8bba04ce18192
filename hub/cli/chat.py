"""A chat in the terminal, through the hub's proxy."""

import json
import sys
from contextlib import suppress
from datetime import datetime
from typing import Annotated
from urllib.parse import quote

import httpx
import typer

from agent_sdk import BadRequest, HubError, Unavailable, models
from agent_sdk.calls import segment
from agent_sdk.models import Message
from agent_sdk.transport import client_options
from hub.cli.options import Data, Url, open_hub, personal_token
from hub.cli.terminal import complain, errors, harmless
from hub.formats import FORMATS, sse
from hub.formats.format import Format
from hub.formats.relay import Body

_GAUGE = 20
_HELP = "/context shows and changes the window (/context help), and /exit ends the chat."


def chat(
    model: Annotated[str | None, typer.Option(help="By default the upstream's first.")] = None,
    upstream: Annotated[str, typer.Option(help="Its name in the hub's settings.")] = "default",
    format: Annotated[
        models.Format, typer.Option(help="The API that the upstream speaks.")
    ] = "openai",
    agent: Annotated[str, typer.Option(help="Whose vault. It is made if need be.")] = "chat",
    session: Annotated[str | None, typer.Option(help="A session to go on with.")] = None,
    budget: Annotated[int | None, typer.Option(help="By default the upstream's.")] = None,
    max_tokens: Annotated[int, typer.Option(help="The longest reply.")] = 1024,
    data: Data = None,
    url: Url = None,
) -> None:
    """Chat with an upstream's model, which has the whole hub behind it."""
    with suppress(ImportError):
        import readline  # noqa: F401  It gives `input` a history and line editing.

    hub, token = open_hub(url, data), personal_token(agent, url, data)
    name = session or f"chat {datetime.now().astimezone():%Y-%m-%d %H:%M:%S}"
    stored = hub.agent(agent, as_admin=True).session(name)
    headers = {"x-crystal-hub-token": token, "x-crystal-hub-session": quote(name)}
    headers |= {"x-crystal-hub-budget": str(budget)} if budget else {}
    headers |= FORMATS[format].client_headers
    with httpx.Client(
        base_url=f"{hub.url}/proxy/{segment(upstream)}/v1",
        headers=headers,
        timeout=None,
        **client_options(hub.url),
    ) as client:
        history = stored.history()
        request = {"model": model or _first_model(client), "max_tokens": max_tokens, "stream": True}
        errors.print(f"{request['model']}, in the session {name!r}. {_HELP}", markup=False)
        while (line := _typed()) not in (None, "/exit", "/quit"):
            try:
                if line and line.startswith("/") and "/" not in line.split()[0][1:]:
                    print(harmless(stored.command(line)) if line.startswith("/context") else _HELP)
                elif line:
                    asked = [*history, {"role": "user", "content": line}]
                    history = [*asked, _reply(client, FORMATS[format], request, asked)]
            except HubError as error:
                complain(str(error))
            except KeyboardInterrupt:
                print()


def _typed() -> str | None:
    try:
        return input("\n> " if sys.stdin.isatty() else "").strip()
    except (EOFError, KeyboardInterrupt):
        return None


def _first_model(client: httpx.Client) -> str:
    response = _checked(client.get("/models"))
    try:
        return str(response.json()["data"][0]["id"])
    except (ValueError, LookupError, TypeError):
        raise BadRequest("The upstream lists no model. Name one with --model.") from None


def _reply(client: httpx.Client, format: Format, request: Body, asked: list[Message]) -> Message:
    body = format.with_window(request, None, asked) | dict(format.stream_options)
    decoder, pieces = sse.Decoder(), []
    try:
        with client.stream("POST", f"/{format.path}", content=json.dumps(body)) as response:
            for chunk in _checked(response).iter_bytes():
                pieces.append("".join(_text_in(format, event) for event in decoder.feed(chunk)))
                print(harmless(pieces[-1]), end="", flush=True)
    except httpx.TransportError as error:
        raise Unavailable(f"The hub did not answer ({error}). Send the message again.") from None
    used, budget = (int(response.headers[f"x-crystal-hub-{name}"]) for name in ("tokens", "budget"))
    filled = round(_GAUGE * used / budget)
    print(f"\n[{'#' * filled:.<{_GAUGE}}] {used:,} of {budget:,} tokens")
    return {"role": "assistant", "content": "".join(pieces)}


def _text_in(format: Format, event: sse.Event) -> str:
    data = json.loads(event.data) if event.data and event.data != "[DONE]" else {}
    if "error" in data:
        raise Unavailable(str(data["error"].get("message")))
    return format.streamed_text(data)


def _checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    said = response.read().decode(errors="replace")
    with suppress(ValueError, LookupError, TypeError):
        said = json.loads(said)["error"]["message"]
    raise BadRequest(f"{said} ({response.status_code})")
