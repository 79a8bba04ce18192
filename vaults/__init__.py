"""One vault on disk. Internal to the hub: programs use `agent_sdk`."""
