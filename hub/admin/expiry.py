"""Decides which of a vault's old events expire: all but those that an active window shows."""

import time

from hub.window.state import State
from vaults import expiry
from vaults.vault import Session, Vault

_DAY = 86_400
_BATCH = 500  # Events in one transaction, so that no turn waits long for the vault.


def expire(vault: Vault, days: float, *, dry_run: bool = False) -> int:
    """Gives how many events expired."""
    cutoff, count = time.time() - days * _DAY, 0
    for name, old in expiry.older_than(vault, cutoff).items():
        for start in range(0, len(old), _BATCH):
            with vault.db.transaction():
                session = vault.session(name)
                state = State.of(session)
                if state.sent_at < cutoff and dry_run:
                    state.through = state.admitted
                elif state.sent_at < cutoff:
                    _close_window(session, state)
                spared = _in_use(session) if state.sent_at >= cutoff else set()
                chosen = [
                    number
                    for number, position in old[start : start + _BATCH]
                    if number not in spared
                    and not state.through < (position or 0) <= state.admitted
                ]
                expiry.expire(vault, [] if dry_run else chosen)
                if chosen and not dry_run:
                    expired = vault.streams.numbered(chosen).values()
                    session.window.drop_old_frames(max(event.position for event in expired))
                count += len(chosen)
    if count and not dry_run:
        with vault.db.transaction():
            vault.vectors.discard_unused()
            vault.tree.mark_stale()
            vault.audit.record("hub", "expire", "events", f"{count} older than {days:g} days")
    return count


def _close_window(session: Session, state: State) -> None:
    """The frames of an idle session are copies of what is about to expire."""
    if session.window.frames():
        session.window.save_frames(state.turns + 1, 0, [])
        session.window.drop_notes(0)
        state.through, state.due, state.compact_notes = state.admitted, "render", []
        state.save(session)


def _in_use(session: Session) -> set[int]:
    opening = session.stream.first_from("user")
    kept = {item.event for item in session.ledger.decided("keep")}
    return kept | ({opening.number} if opening else set())
