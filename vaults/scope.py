"""Whom a call is for: which user, in which project and time zone."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil.tz import tzlocal

from vaults.errors import Clash
from vaults.text import digest, shorten


@dataclass(frozen=True)
class Scope:
    """A user sees their own memory, and the crystals, documents and pins that are nobody's.

    A project hides nothing. It only says what is near enough to be shown unasked.
    """

    user: str | None = ""
    """Empty for what belongs to no user. None sees all, and is for the hub's own upkeep."""
    project: str = ""
    timezone: str = ""
    """An IANA name. Without one, the machine's zone counts."""

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.timezone) if self.timezone else tzlocal()

    @property
    def key(self) -> str:
        """Stands for the user in the names of things. Empty without one."""
        return digest(self.user) if self.user else ""

    def moment(self, time: float, utc_offset: int | None = None) -> datetime:
        """As it was where it was said, if that is known."""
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
        if named.user and named.user != self.user and (self.user or is_fixed):
            whose = "is another user's" if self.user else "began without a user"
            raise Clash(f"{what} {whose}, and stays so. Give each user sessions of their own.")
        if not self.is_near(named.project):
            raise Clash(f"{what} is in another project, and stays there. Start a new session.")
        return Scope(
            named.user or self.user, named.project or self.project, named.timezone or self.timezone
        )

    # Conditions for SQL, on a table of that name which has the columns `user` and `project`.

    def owns(self, table: str) -> str:
        return "1" if self.user is None else f"{table}.user = {_literal(self.user)}"

    def sees(self, table: str, is_shared: str = "1") -> str:
        """What it owns, and of what is nobody's, that which `is_shared`."""
        shared = f" OR {table}.user = '' AND {is_shared}" if self.user else ""
        return f"({self.owns(table)}{shared})"

    def near(self, table: str) -> str:
        return f"{table}.project IN ('', {_literal(self.project)})" if self.project else "1"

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
