"""The workspaces that there are, and what each allows."""

import json
import re
from typing import Annotated, Any, Literal

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from agent_sdk.errors import Conflict, Forbidden, NotFound
from vaults.database import Database
from vaults.directory.agents import check_name
from vaults.text import shorten, to_json

Feature = Literal["memory", "imports", "inquiries"]


def _compilable(condition: str) -> str:
    try:
        nodes: list[Any] = [jmespath.compile(condition).parsed]
    except (JMESPathError, RecursionError) as error:
        raise ValueError(f"is no JMESPath expression: {shorten(str(error), 160)}") from None
    if re.search(r'(==|!=|<|>)=?\s*"', condition):
        raise ValueError("compares with a field, since that is what \"…\" means. Write text as '…'")
    for node in nodes:
        if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
            raise ValueError(f"calls {node['value']}(), which JMESPath does not have")
        nodes += (child for child in node["children"] if isinstance(child, dict))
    return condition


class FilterRule(BaseModel):
    """Which events a workspace takes."""

    model_config = ConfigDict(extra="forbid")

    prefix: Annotated[str, Field(max_length=200)] = ""
    condition: Annotated[str, Field(max_length=2000), AfterValidator(_compilable)] | None = None

    def admits(self, record: dict[str, Any]) -> bool:
        if not record["stream"].startswith(self.prefix):
            return False
        try:
            found = jmespath.search(self.condition, record) if self.condition else True
        except (JMESPathError, TypeError):  # A field is missing, or of another type.
            return False
        # JMESPath's own notion of truth, in which 0 is true.
        return found is not False and found not in (None, "", [], {})


class Workspace(BaseModel):
    """A workspace's settings."""

    name: str
    running: bool = True
    rules: list[FilterRule] = []
    disable_memory: bool = False
    disable_imports: bool = False
    disable_inquiries: bool = False
    read_only: bool = False

    @property
    def vault(self) -> str:
        """No agent's name starts with an @."""
        return f"@{self.name}"

    @property
    def shares_memory(self) -> bool:
        return self.running and not self.disable_memory

    def admits(self, record: dict[str, Any]) -> bool:
        return not self.rules or any(rule.admits(record) for rule in self.rules)

    def allow(self, feature: Feature | None = None, *, writing: bool = False) -> None:
        advice = f"The admin can change that with `crystal-hub workspace set {self.name}"
        if not self.running:
            raise Conflict(f"The workspace {self.name} is stopped. {advice} --start`.")
        for flag in filter(None, [feature and f"disable_{feature}", writing and "read_only"]):
            if getattr(self, str(flag)):
                option = "--no-" + str(flag).replace("_", "-")
                raise Forbidden(f"The workspace {self.name} has `{flag}` set. {advice} {option}`.")


class Workspaces:
    """The table of workspaces."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Workspace]:
        return self._where("1 ORDER BY lower(name)")

    def find(self, name: str) -> Workspace | None:
        return next(iter(self._where("name = ? COLLATE NOCASE", name.removeprefix("@"))), None)

    def get(self, name: str) -> Workspace:
        if workspace := self.find(name):
            return workspace
        raise NotFound(
            f"There is no workspace {shorten(name, 80)}. List the workspaces to see their names."
        )

    def save(self, workspace: Workspace) -> None:
        check_name(workspace.name)
        settings = to_json(workspace.model_dump(exclude={"name"}))
        self._db.run("INSERT OR REPLACE INTO workspaces VALUES (?, ?)", workspace.name, settings)

    def _where(self, condition: str, *values: object) -> list[Workspace]:
        rows = self._db.rows(f"SELECT name, settings FROM workspaces WHERE {condition}", *values)
        return [Workspace(name=name, **json.loads(settings)) for name, settings in rows]
