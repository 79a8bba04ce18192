"""The rules of workspaces, which hold in every session of every member."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from agent_sdk.errors import Conflict, NotFound
from vaults.database import AMONG, Database
from vaults.text import shorten, to_json

MAX_STANDING_RULES = 200


@dataclass(frozen=True)
class StandingRule:
    """A rule that the admin has set for a workspace."""

    number: int
    workspace: str
    """As its vault is named, such as @ops."""
    text: str
    time: float

    @property
    def id(self) -> str:
        return f"rule-{self.number}"


class StandingRules:
    """The table of standing rules. Every window reads it, so it is in no workspace's vault."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, workspaces: Iterable[str]) -> list[StandingRule]:
        sql = f"SELECT * FROM standing_rules WHERE workspace {AMONG} ORDER BY id"
        return [StandingRule(*row) for row in self._db.rows(sql, to_json(list(workspaces)))]

    def add(self, workspace: str, text: str) -> StandingRule:
        """The same text again is the same rule."""
        with self._db.transaction():
            sql = "INSERT OR IGNORE INTO standing_rules (workspace, text, time) VALUES (?, ?, ?)"
            self._db.run(sql, workspace, text, time.time())
            if len(self.of([workspace])) > MAX_STANDING_RULES:
                raise Conflict(
                    f"A workspace has at most {MAX_STANDING_RULES} standing rules. Retire one."
                )
            sql = "SELECT * FROM standing_rules WHERE workspace = ? AND text = ?"
            return StandingRule(*self._db.rows(sql, workspace, text)[0])

    def retire(self, workspace: str, id: str) -> StandingRule:
        for rule in self.of([workspace]):
            if rule.id == id:
                self._db.run("DELETE FROM standing_rules WHERE id = ?", rule.number)
                return rule
        raise NotFound(
            f"{workspace} has no standing rule {shorten(id, 80)}. List them for the ids."
        )
