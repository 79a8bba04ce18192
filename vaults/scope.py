"""Whom a call is for: which user, in which project and time zone."""

from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil.tz import tzlocal

from vaults.errors import Clash
from vaults.text import digest, shorten

STRANGER = "stranger-"
"""Starts the name that the hub gives to the unnamed person of one session."""

CONFIDED = "SELECT id FROM events WHERE confided"

MemoryKind = Literal["own", "user", "stranger"]


@dataclass(frozen=True)
class Scope:
    """A user sees their own memory and what is common: what was written outside any session.

    A project hides nothing. It only says what is near enough to be shown unasked.
    """

    user: str | None = ""
    """Empty for the agent's own memory. None sees all, and is for upkeep and for the admin."""
    project: str = ""
    timezone: str = ""
    """An IANA name. Without one, the machine's zone counts."""
    in_session: bool = field(default=False, compare=False)
    """Whether the call is made in a session, where a model or a person in a chat may write."""
    is_outside: bool = field(default=False, compare=False)
    """Whether what is read will reach another agent, which is to see no confidence."""

    @property
    def kind(self) -> MemoryKind:
        return "own" if not self.user else "stranger" if self.user.startswith(STRANGER) else "user"

    @property
    def writes_for_all(self) -> bool:
        """Whether what the call writes is common, so that every user sees it."""
        return not (self.user or self.in_session)

    @property
    def from_outside(self) -> "Scope":
        return replace(self, is_outside=True)

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else tzlocal()

    @property
    def key(self) -> str:
        """Stands for the user in the names of things. Empty without one."""
        return digest(self.user) if self.user else ""

    def moment(self, time: float, utc_offset: int | None = None) -> datetime:
        """As it was where it was said, if that is known."""
        if utc_offset is None and not self.timezone:  # This is twenty times as fast as `tzlocal`.
            return datetime.fromtimestamp(time, UTC).astimezone()
        zone = self.zone if utc_offset is None else timezone(timedelta(seconds=utc_offset))
        return datetime.fromtimestamp(time, zone)

    def day(self, time: float, utc_offset: int | None = None) -> date:
        return self.moment(time, utc_offset).date()

    def is_near(self, project: str) -> bool:
        return not (project and self.project) or project == self.project

    def elsewhere(self, project: str) -> str:
        """Says where something holds, unless that is here."""
        return f" (project {shorten(project, 120)})" if project not in ("", self.project) else ""

    def continued_as(self, named: "Scope", what: str, *, is_fixed: bool = True) -> "Scope":
        """This scope, with what a call adds to it. Until it `is_fixed`, that may be a user."""
        if named.user and named.user != self.user and (self.kind == "user" or is_fixed):
            whose = "is another user's" if self.kind == "user" else "began without a user"
            raise Clash(f"{what} {whose}, and stays so. Give each user sessions of their own.")
        if not self.is_near(named.project):
            raise Clash(f"{what} is in another project, and stays there. Start a new session.")
        return replace(
            named,
            user=named.user or self.user,
            project=named.project or self.project,
            timezone=named.timezone or self.timezone,
        )

    # Conditions for SQL, on a table of that name which has the columns `user` and `project`.

    def owns(self, table: str) -> str:
        return "1" if self.user is None else f"{table}.user = {_literal(self.user)}"

    def sees(self, table: str, is_common: str) -> str:
        """What it owns, and those of the agent's own rows for which `is_common` holds."""
        common = f" OR {table}.user = '' AND {is_common}" if self.user else ""
        return f"({self.owns(table)}{common})"

    def near(self, table: str) -> str:
        return f"{table}.project IN ('', {_literal(self.project)})" if self.project else "1"

    def may_hear(self, event: str) -> str:
        """On the id of an event, which may be NULL."""
        return f"coalesce({event}, 0) NOT IN ({CONFIDED})" if self.is_outside else "1"

    def may_hear_crystal(self, crystal: str) -> str:
        """One that was written in a confided turn may well repeat it."""
        cited = f"SELECT crystal FROM crystal_sources WHERE event IN ({CONFIDED})"
        return f"{crystal} NOT IN ({cited})" if self.is_outside else "1"

    def sees_stream(self, column: str) -> str:
        seen = self.sees("seen", "seen.sha256 NOT NULL")
        return f"EXISTS (SELECT 1 FROM streams seen WHERE seen.id = {column} AND {seen})"


EVERYONE, NOBODY = Scope(None), Scope()


def offset_of(moment: datetime) -> int:
    """Seconds east of UTC."""
    return int((moment.utcoffset() or timedelta()).total_seconds())


def _literal(text: str) -> str:
    """In hexadecimal, so that no name can be syntax."""
    return f"CAST(x'{text.encode().hex()}' AS TEXT)"
