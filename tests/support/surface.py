"""The public surface, as names with their parts. To pin a release's: `python surface.py`."""

import inspect
import json

import typer

import agent_sdk
from agent_sdk import tags
from hub.cli import app
from hub.operations import OPERATIONS
from hub.operations.commands import COMMANDS
from hub.settings import Settings


def surface():
    found = {
        "settings": [*Settings.model_fields],
        "tags": sorted(tags.NAMES),
        "/context": [*COMMANDS],
    }
    for operation in OPERATIONS.values():
        fields = [field.alias or name for name, field in operation.request.model_fields.items()]
        answers = [f"-> {name}" for name in operation.result.model_fields]
        tool = [f"tool {operation.name}"] if operation.mcp or operation.tag else []
        found[f"{operation.method} {operation.path}"] = fields + answers + tool
    return found | dict(_commands("crystal-hub", typer.main.get_command(app))) | dict(_sdk())


def _commands(name, command):
    flags = (flag for option in command.params for flag in option.opts + option.secondary_opts)
    yield name, [flag for flag in flags if flag.startswith("-")]
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _sdk():
    for module in (agent_sdk, agent_sdk.models):
        yield module.__name__, module.__all__
        for name in module.__all__:
            kind, path = getattr(module, name), f"{module.__name__}.{name}"
            if fields := getattr(kind, "model_fields", None):
                yield path, [*fields]
            elif inspect.isclass(kind):
                for method, function in inspect.getmembers(kind, inspect.isfunction):
                    if not method.startswith("_") or (method == "__init__" and "Hub" in name):
                        yield f"{path}.{method}", [*_parameters(function)]


def _parameters(function):
    for n, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = f"{n}:" if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else ""
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{place}{parameter.name}{default}"


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in surface().items())
    print("{", ",\n".join(lines), "}", sep="\n")
