"""Operations as a model meets them: by name, with arguments, answered in words."""

from functools import partial
from typing import Any

from agent_sdk import models
from agent_sdk.errors import BadRequest, HubError
from agent_sdk.models import TagResult
from hub.directory.access import Access
from hub.formats import FORMATS
from hub.operations.operation import AGENT, OPERATIONS, SESSION, Call, Operation, operation, plain
from hub.text.strict_json import loads
from hub.text.validation import Id, Request

Tools = dict[str, Operation[Any, Any]]


class Formatted(Request):
    """The wire format for the schemas."""

    format: models.Format = "openai"


class ToolCall(Request):
    """A model's call of a tool."""

    name: Id
    arguments: str | dict[str, Any] = ""
    """As the model gave them: an object, or its JSON."""


@operation(f"GET {AGENT}/tools", Access.OWNER)
def tool_list(call: Call, request: Formatted) -> models.Tools:
    """Gives every tag as a native tool schema, for models that prefer tool calls."""
    tool = FORMATS[request.format].tool
    return models.Tools(
        tools=[tool(op.name, op.description, parameters(op)) for op in offered(call)]
    )


@operation(f"POST {SESSION}/tool", Access.OWNER)
def tool_run(call: Call, request: ToolCall) -> models.TagResult:
    """Runs one call of those tools. A failure is a result, worded for the model."""
    asked, offered = ["tool_run", plain(request)], tagged(call)
    perform = partial(run, call, request.name, request.arguments, offered)
    if request.name in offered and offered[request.name].writes:
        return call.once(asked, TagResult, perform)
    result = call.replayed(asked, TagResult) or perform()  # It may search, so it holds no lock.
    return call.once(asked, TagResult, lambda: result)


def tagged(call: Call) -> Tools:
    return {name: op for name, op in OPERATIONS.items() if op.tag and name not in call.withheld}


def offered(call: Call) -> list[Operation[Any, Any]]:
    """The tags that this vault's model may use."""
    return [op for op in tagged(call).values() if op.access.allows(call.caller, call.vault.name)]


def run(call: Call, name: str, arguments: str | dict[str, Any], among: Tools) -> TagResult:
    """A failure goes back to the model as advice."""
    try:
        if not (chosen := among.get(name)):
            raise BadRequest(f"There is no such tool here. There are {', '.join(among)}.")
        return TagResult(tag=name, ok=True, text=said(call, chosen, _fields(arguments)))
    except HubError as error:
        return TagResult(tag=name, ok=False, text=str(error))


def said(call: Call, operation: Operation[Any, Any], fields: dict[str, Any]) -> str:
    """Runs an operation within another, as a step of it."""
    request = operation.request.parse(fields)
    text = operation.say(operation.run(call.step(), request))
    return f"{text}\n(Ignored: {', '.join(request.model_extra)}.)" if request.model_extra else text


def _fields(arguments: str | dict[str, Any]) -> dict[str, Any]:
    fields: object = arguments
    if isinstance(arguments, str):
        fields = loads(arguments or "{}", "The text of the arguments")
    if not isinstance(fields, dict):
        raise BadRequest("The arguments must be a JSON object.")
    return {name: value for name, value in fields.items() if value is not None}


def parameters(operation: Operation[Any, Any]) -> dict[str, Any]:
    """Plain types only: some providers refuse `anyOf`, and titles and limits only cost tokens."""
    schema = operation.request.model_json_schema()
    properties = {name: _simplified(field) for name, field in schema["properties"].items()}
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def _simplified(field: dict[str, Any]) -> dict[str, Any]:
    whole = field | field.get("anyOf", [{}])[0]
    simple = {key: whole[key] for key in ("type", "description", "enum") if key in whole}
    return simple | ({"items": _simplified(whole["items"])} if "items" in whole else {})
