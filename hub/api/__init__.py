"""The ways in: HTTP, MCP, the proxy, the dashboard and metrics. Each only translates."""
