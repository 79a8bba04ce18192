"""Turns the errors of vaults, SQLite and pydantic into the hub's own."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from agent_sdk.errors import BadRequest, Conflict, Forbidden, NotFound, Unavailable
from vaults.errors import Away, Clash, Missing, NotYours, Unreadable, VaultError

_FAULTS_NAMED = 3
_SHOULD = re.compile(r"^\w+ should")


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except Missing as error:
        raise NotFound(str(error)) from error
    except Clash as error:
        raise Conflict(str(error)) from error
    except NotYours as error:
        raise Forbidden(str(error)) from error
    except (Unreadable, Away) as error:
        raise Unavailable(str(error)) from error
    except VaultError as error:
        raise BadRequest(str(error)) from error
    except RecursionError as error:
        raise BadRequest("The request is nested too deeply.") from error
    except (sqlite3.OperationalError, OSError) as error:
        raise Unavailable(f"The hub's storage failed, and nothing was stored: {error}.") from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        raise Unavailable(f"A database is damaged ({error}). Run `crystal-hub doctor`.") from error


def explained(error: ValidationError) -> str:
    """What is wrong with which field, without repeating its value."""
    faults = [
        f"`{'.'.join(map(str, fault['loc']))}`{_plainly(fault['msg'])}."
        for fault in error.errors(include_input=False)
    ]
    more = len(faults) - _FAULTS_NAMED
    return " ".join(faults[:_FAULTS_NAMED] + ([f"And {more} more."] if more > 0 else []))


def _plainly(message: str) -> str:
    """Words a message of pydantic's so that it goes on from the name of its field."""
    said = _SHOULD.sub("must", message.removeprefix("Value error, "))
    said = said.replace("Field required", "is missing").replace(" after validation", "")
    return f" {said}" if said[:1].islower() else f": {said}"
