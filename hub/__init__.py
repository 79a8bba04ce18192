"""The Crystal Hub server. Programs use it through HTTP, `agent_sdk` or the command line."""
