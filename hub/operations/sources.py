"""Which sources a result quotes, so that a copy of it can be erased with them."""

from pydantic import BaseModel

from agent_sdk import models
from vaults.directory.delegations import sources_of
from vaults.provenance import TASK, WHOLE_VAULT


def sources_in(result: object) -> set[str]:
    match result:
        case models.Hit(id=id, later=later) | models.Rule(id=id, later=later):
            return {id, *(quotation.id for quotation in later)}
        case models.Crystal(id=id) | models.Quotation(id=id):
            return {id}
        case models.Withheld(id=id, parts=parts):
            return {id} if id else {part.id for part in parts}
        case models.VaultView(name=name):
            return {f"{name}/{WHOLE_VAULT}"}
        case models.Child(id=id, slice=slice):
            return {f"{id}/{TASK}", *sources_of(slice)}
        case BaseModel():
            return set().union(*map(sources_in, vars(result).values()))
        case [BaseModel(), *_] if isinstance(result, list):
            return set().union(*map(sources_in, result))
    return set()
