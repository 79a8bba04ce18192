"""The official MCP client, run to completion from a test."""

import asyncio
import os
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


def over_http(hub, token, use, path="/mcp", *, basic=False, **options):
    """Gives what the coroutine function `use` makes of a connected client."""
    login = (
        {"auth": ("anyone", token)} if basic else {"headers": {"Authorization": f"Bearer {token}"}}
    )

    async def connect():
        async with (
            httpx2.AsyncClient(trust_env=False, timeout=60, **login) as http,
            Client(streamable_http_client(hub.url + path, http_client=http), **options) as client,
        ):
            return await use(client)

    return asyncio.run(connect())


def over_stdio(hub, token, use, path="/mcp"):
    workspace = [f"--workspace={path.removeprefix('/mcp/')}"] * (path != "/mcp")
    environment = {**os.environ, "CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": token}
    return launched(sys.executable, ["-m", "hub", "mcp", *workspace], environment, use)


def launched(command, arguments, environment, use):
    async def connect():
        async with Client(
            StdioServerParameters(command=command, args=arguments, env=environment)
        ) as client:
            return await use(client)

    return asyncio.run(connect())
