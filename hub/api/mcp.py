"""MCP over streamable HTTP, without sessions, answering in plain JSON."""

import asyncio
from collections.abc import MutableMapping
from importlib.metadata import version
from typing import Any

from aiohttp import web
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from agent_sdk.errors import BadRequest, HubError
from agent_sdk.models import TagResult
from hub.api.gateway import Gateway, vault_of
from hub.directory.access import Access
from hub.operations import tools
from hub.operations.operation import OPERATIONS, WORKSPACE, Operation
from hub.text.validation import Scoped
from vaults.directory.workspaces import Workspaces
from vaults.text import well_formed

DEFAULT_SESSION = "mcp"

_ALSO_WRITE = ("hub_delegate", "inq_search")  # They search first, and so hold no transaction.
_DESTRUCTIVE = (
    *("crystal_delete", "scratchpad", "scratchpad_clear", "hub_return", "hub_withdraw"),
    *("inq_forget", "inq_end"),
)


async def serve(gateway: Gateway, workspaces: Workspaces, request: web.Request) -> web.Response:
    caller, workspace = await gateway.caller_of(request), vault_of(request)
    if workspace:
        Access.VIEWER.check(caller, workspace)
        await gateway.on_a_thread(workspaces.get, workspace)
    elif caller.role == "admin":
        raise BadRequest("/mcp is an agent's own vault. Use that agent's token, not the admin's.")
    offered = {
        name: operation
        for name, operation in OPERATIONS.items()
        if operation.mcp and operation.path.startswith(WORKSPACE) == bool(workspace)
    }

    def run(name: str, arguments: dict[str, Any]) -> TagResult:
        vault, session = workspace or caller.name, request.query.get("session", DEFAULT_SESSION)
        try:
            Scoped.refuse_unknown(request.query, others=["session"])
            scope = Scoped.parse({} if workspace else dict(request.query)).scope
            with gateway.call(caller, request, vault, session, name, scope) as call:
                return tools.run(call, name, arguments, offered)
        except HubError as error:
            return TagResult(tag=name, ok=False, text=str(error))

    async def list_tools(*_: object) -> types.ListToolsResult:
        usable = (
            op for op in offered.values() if workspace or op.access.allows(caller, caller.name)
        )
        return types.ListToolsResult(tools=list(map(_tool, usable)))

    async def call_tool(_: object, asked: types.CallToolRequestParams) -> types.CallToolResult:
        result = await gateway.in_turn(
            workspace or caller.name, run, asked.name, asked.arguments or {}
        )
        return types.CallToolResult(
            content=[types.TextContent(text=well_formed(result.text))], is_error=not result.ok
        )

    server: Server[Any] = Server(
        "crystal-hub",
        version=version("crystal-hub"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with gateway.body_of(request) as body:
        return await _through_asgi(server, request, body)


def _tool(operation: Operation[Any, Any]) -> types.Tool:
    return types.Tool(
        name=operation.name,
        description=operation.description,
        input_schema=tools.parameters(operation),
        annotations=types.ToolAnnotations(
            read_only_hint=not (operation.writes or operation.name in _ALSO_WRITE),
            destructive_hint=operation.name in _DESTRUCTIVE,
            open_world_hint=False,
        ),
    )


async def _through_asgi(server: Server[Any], request: web.Request, body: bytes) -> web.Response:
    """The SDK speaks ASGI. With no state to keep, a server lasts for one request."""
    response, chunks = web.Response(), list[bytes]()
    incoming: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body, "more_body": False})

    async def send(message: MutableMapping[str, Any]) -> None:
        if message["type"] == "http.response.start":
            response.set_status(message["status"])
            response.headers.update(
                (name.decode(), value.decode()) for name, value in message["headers"]
            )
        chunks.append(message.get("body", b""))

    headers = [(name.lower(), value) for name, value in request.raw_headers]
    scope = {
        "type": "http",
        "method": request.method,
        "path": request.path,
        "query_string": b"",
        "headers": headers,
    }
    sessions = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with sessions.run():
        await sessions.handle_request(scope, incoming.get, send)
    response.body = b"".join(chunks)
    return response
