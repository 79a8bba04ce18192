"""What can be configured. A flag beats the environment, which beats the TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from agent_sdk.discovery import AGENT_TOKEN_PREFIX, data_folder
from agent_sdk.errors import BadRequest
from hub.errors import explained
from vaults.text import read_text

CONFIG_FILE = "hub.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CRYSTAL_HUB_", env_ignore_empty=True, use_attribute_docstrings=True, frozen=True
    )

    data: Path = Field(default_factory=data_folder)
    """The folder that holds everything. By default `~/.crystal-hub`."""
    host: str = "127.0.0.1"
    """The address to listen on."""
    port: int = Field(7717, ge=0, le=65535)
    """The port to listen on. 0 takes any that is free."""
    token: SecretStr | None = None
    """The admin token. By default one is made once, and kept in the data folder."""
    embedder: Literal["onnx", "none"] = "onnx"
    """What makes vectors. With `none`, search goes by keywords alone."""
    embedding_model: str | None = None
    """The model's name, or its folder. By default, the embedder's own choice."""
    embedding_threads: int | None = Field(None, ge=1)
    """Threads for one call of a local model. By default half the cores, and at most four."""
    heartbeats: list[str] = ["HEARTBEAT", "HEARTBEAT_OK"]
    """Regular expressions. A message that is nothing but one is stored, but not indexed."""
    open_vaults: int = Field(64, ge=1)
    """How many idle vaults stay open."""
    max_request_mb: int = Field(64, ge=1)
    """The largest request body."""

    @classmethod
    def load(cls, config: Path | None = None, **flags: Any) -> Self:
        """Without `config`, reads `hub.toml` in the data folder if there is one."""
        try:
            given = EnvSettingsSource(cls)() | {k: v for k, v in flags.items() if v is not None}
            default = Path(given.get("data") or data_folder()).expanduser() / CONFIG_FILE
            from_file = _read(config or default) if config or default.exists() else {}
            return cls(**from_file | given)
        except ValidationError as error:
            raise BadRequest(f"The settings are wrong. {explained(error)}") from None
        except SettingsError as error:
            raise BadRequest(f"The settings are wrong: {error}. Write a list as JSON.") from None

    @field_validator("data")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @field_validator("token")
    @classmethod
    def _usable(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else None
        if text is not None and not re.fullmatch(rf"(?!{AGENT_TOKEN_PREFIX})[!-~]+", text):
            raise ValueError("must be printable ASCII without spaces, and no agent's token")
        return SecretStr(text) if text else None

    @field_validator("heartbeats")
    @classmethod
    def _compilable(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from None
        return patterns


def _read(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path))
    except OSError as error:
        raise BadRequest(f"{path} cannot be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadRequest(f"{path} is not valid TOML: {error}.") from None
    settings = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if len(settings) < len(table):
        raise BadRequest(f"{path} gives one setting twice, spelled in two ways.")
    if unknown := sorted(settings.keys() - Settings.model_fields.keys()):
        known = ", ".join(Settings.model_fields)
        raise BadRequest(f"{path} has the unknown setting `{unknown[0]}`. There are: {known}.")
    if isinstance(settings.get("data"), str):
        settings["data"] = path.parent / Path(settings["data"]).expanduser()
    return settings
