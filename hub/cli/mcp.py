"""Commands that connect MCP clients."""

import json
import sys
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import typer

from agent_sdk import Hub
from agent_sdk.discovery import AGENT_TOKEN_PREFIX, locate
from agent_sdk.errors import BadRequest
from agent_sdk.transport import client_options
from hub.cli.options import Data, Project, Url, User, agent_token, open_hub

AgentOption = Annotated[
    str | None, typer.Option(help="Act as this agent, which is made if need be.")
]
WorkspaceOption = Annotated[
    str | None, typer.Option(help="Give this workspace's tools, not the agent's own.")
]


def mcp(
    agent: AgentOption = None,
    workspace: WorkspaceOption = None,
    user: User = None,
    project: Project = None,
    data: Data = None,
    url: Url = None,
) -> None:
    """Serve MCP on standard input and output, by passing it on to the hub."""
    import asyncio

    address, token = locate(url, None, data)
    if agent:
        token = agent_token(agent, url, data)
        Hub(address, token).agent(agent).children(limit=1)  # Refused unless it is that agent's.
    elif not (workspace or token.startswith(AGENT_TOKEN_PREFIX)):
        raise BadRequest("Say whose tools to serve, with --agent or --workspace.")
    if workspace:
        Hub(address, token).workspace(workspace).status()  # A refusal is clearer now than later.
    scope = {name: value for name, value in (("user", user), ("project", project)) if value}
    if workspace and scope:
        raise BadRequest("A workspace is shared by all its members, and has no users or projects.")
    query = f"?{urlencode(scope)}" if scope else ""
    asyncio.run(_bridge(_endpoint(address, workspace) + query, token))


def mcp_config(
    agent: AgentOption = None,
    workspace: WorkspaceOption = None,
    http: Annotated[
        bool,
        typer.Option("--http", help="Connect directly, with the token in CRYSTAL_HUB_AGENT_TOKEN."),
    ] = False,
    data: Data = None,
    url: Url = None,
) -> None:
    """Print an .mcp.json for this hub. It holds no secret."""
    server: dict[str, Any]
    if http and agent:
        raise BadRequest("With --http the token names the agent, so leave out --agent.")
    if http:
        headers = {"Authorization": "Bearer ${CRYSTAL_HUB_AGENT_TOKEN}"}
        endpoint = _endpoint(url or open_hub(url, data).url, workspace)
        server = {"type": "http", "url": endpoint, "headers": headers}
    elif agent or workspace:
        folder = data and data.absolute()
        given = {"agent": agent, "workspace": workspace, "data": folder, "url": url}
        options = [f"--{name}={value}" for name, value in given.items() if value]
        server = {"command": sys.executable, "args": ["-P", "-m", "hub", "mcp", *options]}
    else:
        raise BadRequest("Say whose tools to connect, with --agent or --workspace.")
    name = f"crystal-hub-{workspace}" if workspace else "crystal-hub"
    print(json.dumps({"mcpServers": {name: server}}, indent=2))


def _endpoint(address: str, workspace: str | None) -> str:
    return f"{address.rstrip('/')}/mcp" + (f"/{quote(workspace, safe='')}" if workspace else "")


async def _bridge(endpoint: str, token: str) -> None:
    """Connects anew for each request, so that the bridge outlasts a restart of the hub."""
    import httpx2
    from mcp import Client, types
    from mcp.client.streamable_http import streamable_http_client
    from mcp.server.lowlevel import Server
    from mcp.server.stdio import stdio_server

    async with httpx2.AsyncClient(
        headers={"Authorization": f"Bearer {token}"}, timeout=120, **client_options(endpoint)
    ) as http:

        async def list_tools(*_: object) -> types.ListToolsResult:
            async with Client(streamable_http_client(endpoint, http_client=http)) as hub:
                return types.ListToolsResult(tools=(await hub.list_tools()).tools)

        async def call_tool(_: object, asked: types.CallToolRequestParams) -> types.CallToolResult:
            try:
                async with Client(streamable_http_client(endpoint, http_client=http)) as hub:
                    result = await hub.call_tool(asked.name, asked.arguments)
                return types.CallToolResult(content=result.content, is_error=result.is_error)
            except ExceptionGroup:
                problem = f"The hub at {endpoint} did not answer, or refused the token."
                return types.CallToolResult(
                    content=[types.TextContent(text=problem)], is_error=True
                )

        server: Server[Any] = Server(
            "crystal-hub", on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
