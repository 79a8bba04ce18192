"""What can be configured. A flag beats the environment, which beats the TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from agent_sdk.discovery import AGENT_TOKEN_PREFIX, data_folder
from agent_sdk.errors import BadRequest
from agent_sdk.models import Recall
from hub.errors import explained
from vaults.text import read_text

CONFIG_FILE = "hub.toml"

EmbedderKind = Literal["onnx", "sentence-transformers", "openai", "ollama", "vertex", "bedrock"]


class Upstream(BaseModel):
    """A model provider behind the proxy."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    url: str
    key_env: str | None = None
    budget: int | None = Field(default=None, gt=0, le=100_000_000)
    cache: bool = True

    @field_validator("url")
    @classmethod
    def _http_url(cls, url: str) -> str:
        if not _is_url(url, "http", "https"):
            raise ValueError("must be a URL such as http://HOST:11434/v1")
        return url


class Settings(BaseSettings):
    """The settings of a hub, or of a worker."""

    model_config = SettingsConfigDict(
        env_prefix="CRYSTAL_HUB_", env_ignore_empty=True, use_attribute_docstrings=True, frozen=True
    )

    data: Path = Field(default_factory=data_folder)
    """The folder that holds everything, unless `database` does. By default `~/.crystal-hub`."""
    database: SecretStr | None = None
    """PostgreSQL's URL. With it, the data is there, and several hubs can serve it."""
    database_connections: int = Field(24, ge=8, le=1000)
    """The most connections that one hub has to PostgreSQL."""
    host: str = "127.0.0.1"
    """The address to listen on."""
    port: int = Field(7717, ge=0, le=65535)
    """The port to listen on. 0 takes any that is free."""
    allowed_hosts: list[str] = []
    """The names by which a browser may reach the hub, besides `localhost` and IP addresses."""
    token: SecretStr | None = None
    """The admin token. By default one is made once, and kept with the data."""
    redis: SecretStr | None = None
    """Redis's URL. With it, jobs go to workers, and `chroma` is needed too."""
    chroma: str | None = Field(None, validate_default=True)
    """A Chroma server's URL. By default the index is in the data folder."""
    embedder: Literal[EmbedderKind, "none"] = "onnx"
    """What makes vectors. With `none`, search goes by keywords alone."""
    embedding_model: str | None = None
    """The model's name, or its folder. By default, the embedder's own choice."""
    embedding_endpoint: str | None = None
    """A remote embedder's base URL. By default, the provider's own."""
    embedding_api_key: SecretStr | None = None
    """For `openai` and `ollama`. Each worker needs its own copy."""
    embedding_project: str | None = None
    """For `vertex`. By default, that of the credentials."""
    embedding_region: str | None = None
    """For `vertex` (by default us-central1) and `bedrock` (by default boto3's)."""
    embedding_batch: int | None = Field(None, ge=1, le=4096)
    """Texts in one job or request, up to the provider's limit. By default 32; 256 if remote."""
    embedding_retries: int = Field(3, ge=0, le=10)
    """How often a remote embedder's request is repeated if the provider is busy."""
    embedding_quantized: bool | None = None
    """Whether an ONNX model runs in 8 bits. By default the built-in one and MiniLM do."""
    embedding_threads: int | None = Field(None, ge=1)
    """Threads for one call of a local model. By default half the cores, and at most four."""
    query_prefix: str = ""
    """Put before each query, for a model that expects it. `onnx` finds a model's own."""
    passage_prefix: str = ""
    """Put before each passage."""
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    """The cross-encoder for searches that ask for reranking."""
    retrieval_seconds: float = Field(3, gt=0, le=50)
    """How long a request waits for its retrieval jobs before it goes on without them."""
    rebuild_hours: float = Field(24, gt=0, le=100_000)
    """The age at which a tree with newly inserted passages is rebuilt, however few they are."""
    catch_up_minutes: float = Field(30, gt=0, le=100_000)
    """How often every index is checked against its vault."""
    expire_after_days: float | None = Field(None, gt=0, le=100_000)
    """The age at which events lose their content. By default nothing expires."""
    redact_before_storing: bool = False
    """Whether secrets are redacted on the way in, so that not even their owner gets them back."""
    upstream: str | None = None
    """The URL of the proxy's upstream `default`, for one that needs no key from the hub."""
    upstream_budget: int | None = Field(None, gt=0, le=100_000_000)
    """The tokens that its model takes. By default what the server says, up to 128,000."""
    upstreams: dict[str, Upstream] = {}
    """The proxy's upstreams by name, each with `url`, and optionally `key_env` and `budget`."""
    proxy_user_fields: list[str] = ["safety_identifier", "user", "metadata.user_id"]
    """The fields of a proxied request that name its user. The first that is there counts."""
    proxy_user_headers: list[str] = [
        "X-OpenWebUI-User-Id",
        "X-OpenWebUI-User-Email",
        "X-LiteLLM-End-User-Id",
        "X-LiteLLM-Customer-Id",
        "Helicone-User-Id",
    ]
    """The headers that name its user, besides `X-Crystal-Hub-User`. They go before the fields."""
    recall: Recall = "always"
    """When earlier words come back unasked: `always`, at a session's `first` request, or `off`."""
    reflection_model: str | None = None
    """The model that points at rules and changes. By default none does."""
    reflection_upstream: str = Field("default", validate_default=True)
    """The proxy's upstream that serves it, by Chat Completions."""
    reflection_quiet_minutes: float = Field(10, gt=0, le=100_000)
    """How long a session has to be quiet before it is reflected on."""
    reflection_tokens_a_day: int = Field(200_000, ge=0)
    """For the whole hub, by the day in UTC."""
    reflection_seconds: float = Field(120, gt=0, le=3000)
    """How long the model may take over one stretch of a session."""
    max_inner_turns: int = Field(4, ge=0, le=32)
    """How often the proxy continues a model that waits for a tag's result, in one request."""
    max_delegation_depth: int = Field(4, ge=1, le=32)
    """How long a chain of tasks may be."""
    max_children: int = Field(16, ge=1, le=1000)
    """How many tasks of one agent may be out at a time, with children or with other agents."""
    inquiry_idle_minutes: float = Field(60, gt=0, le=100_000)
    """How long an inquiry stays open without being used."""
    heartbeats: list[str] = [
        "HEARTBEAT",
        "HEARTBEAT_OK",
        "NO_REPLY",
        r"\[OpenClaw heartbeat poll\]",
    ]
    """Regular expressions. A message that is nothing but one is stored, but not indexed."""
    open_vaults: int = Field(64, ge=1)
    """How many idle vaults stay open."""
    max_request_mb: int = Field(64, ge=1)
    """The largest request body."""
    max_requests_per_second: float = Field(1000, gt=0)
    """For each token on each hub, with bursts of two seconds' worth."""
    log_format: Literal["text", "json"] = "text"
    """With `json`, each line of the log is an object."""
    log_requests: bool = False
    """Whether each request is logged, by its route, status and time."""

    @property
    def all_upstreams(self) -> dict[str, Upstream]:
        default = self.upstream and Upstream(url=self.upstream, budget=self.upstream_budget)
        return self.upstreams | ({"default": default} if default else {})

    @property
    def database_url(self) -> str | None:
        return self.database.get_secret_value() if self.database else None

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

    @field_validator("database")
    @classmethod
    def _database_url(cls, url: SecretStr | None) -> SecretStr | None:
        # With a second @, the driver would take part of the password for the host, and quote it.
        text = url.get_secret_value() if url else ""
        if url and not (_is_url(text, "postgresql", "postgres") and text.count("@") < 2):
            raise ValueError(
                "must be a URL such as postgresql://USER:PASSWORD@HOST/NAME, with any @, / or # "
                "in the password percent-encoded"
            )
        return url

    @field_validator("redis")
    @classmethod
    def _redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _is_url(url.get_secret_value(), "redis", "rediss", "unix"):
            raise ValueError("must be a URL such as redis://HOST:6379")
        return url

    @field_validator("chroma", "embedding_endpoint", "upstream")
    @classmethod
    def _http_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url and not _is_url(url, "http", "https"):
            raise ValueError("must be a URL such as http://HOST:8000")
        if not url and info.field_name == "chroma" and info.data.get("redis"):
            raise ValueError("is needed with `redis`, since workers share no disk with the hub")
        return url

    @field_validator("reflection_upstream")
    @classmethod
    def _served(cls, name: str, info: ValidationInfo) -> str:
        urls = {name: one.url for name, one in info.data.get("upstreams", {}).items()}
        url = (info.data.get("upstream") if name == "default" else None) or urls.get(name)
        if info.data.get("reflection_model") and not url:
            raise ValueError("must name one of `upstreams`, or be `default` with `upstream` set")
        if info.data.get("reflection_model") and re.search("[@?]", str(url)):
            raise ValueError("may have no key in its URL, which jobs carry. Use `key_env`")
        return name

    @field_validator("proxy_user_fields")
    @classmethod
    def _dotted(cls, fields: list[str]) -> list[str]:
        if not all(re.fullmatch(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", f, re.ASCII) for f in fields):
            raise ValueError("must be names of fields, such as user or metadata.user_id")
        return fields

    @field_validator("heartbeats")
    @classmethod
    def _compilable(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from None
        return patterns


def _is_url(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname or parts.path) and parts.port != 0
    except ValueError:
        return False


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
