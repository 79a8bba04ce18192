"""The command behind every Claude Code hook. `crystal-hub connect claude-code` installs it.

It runs as a script on the standard library alone, so that it starts at once, and it never fails:
the hub does the work, and what the hub misses is sent with a later hook.
"""

import json
import os
import subprocess
import sys
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

_TIMEOUT = 10
_BATCH = 8 << 20


class Refused(ValueError):
    """A refusal, after which sending the same again would not help."""


class Hook:
    """One run of a hook. Each transcript has a small file, since sessions run side by side."""

    def __init__(self, folder: Path) -> None:
        self._connection = json.loads((folder / "connection.json").read_bytes())
        self._states = folder / "sessions"
        self._states.mkdir(exist_ok=True)
        self._warned = folder / "warned"
        self._refusal = ""
        self._start = self._connection.get("start")

    def run(self, payload: dict[str, Any]) -> dict[str, Any]:
        event, session = payload["hook_event_name"], payload["session_id"]
        path = payload.get("agent_transcript_path") or payload.get("transcript_path") or ""
        file = self._states / f"{quote(Path(path).stem or session, safe='')}.json"
        state = {"sent": 0, "start": None} | self._load(file) | {"session": session, "path": path}
        state["start"] = payload.get("source") if event == "SessionStart" else state["start"]
        if event == "SessionEnd":  # There is no time for it.
            self._start = None
        post = partial(self._post, session, cwd=payload.get("cwd") or "")
        try:
            self._archive(state)
            if event == "Stop" and (reply := payload.get("last_assistant_message")):
                post("archive", records="", reply=reply)  # The transcript may not have it yet.
            texts = []
            if state["start"] and event in ("SessionStart", "UserPromptSubmit"):
                texts.append(post("brief", compacted=state["start"] == "compact"))
                state["start"] = None
            if event == "UserPromptSubmit":
                texts.append(post("remind", prompt=payload.get("prompt", "")))
            if event == "SubagentStart":
                texts.append(post("brief", child=True))
            self._save(file, state)
            self._catch_up()
        except (OSError, HTTPException, ValueError) as error:
            self._save(file, state)
            return self._warning(error)
        output: dict[str, Any] = {"systemMessage": self._refusal} if self._refusal else {}
        if text := "\n".join(filter(None, texts)):
            output["hookSpecificOutput"] = {"hookEventName": event, "additionalContext": text}
        return output

    def _archive(self, state: dict[str, Any]) -> None:
        """Whole lines only, since Claude Code may be writing the last."""
        if not (path := Path(state["path"]).expanduser()).is_file():
            return
        if state["sent"] > path.stat().st_size:
            state["sent"] = 0
        with path.open("rb") as transcript:
            while True:
                transcript.seek(state["sent"])
                lines = [line for line in transcript.readlines(_BATCH) if line.endswith(b"\n")]
                if not lines:
                    return
                self._send(state["session"], lines)
                state["sent"] += sum(map(len, lines))

    def _send(self, session: str, lines: list[bytes]) -> None:
        """A line that the hub refuses must not hold up those after it."""
        try:
            self._post(session, "archive", records=b"".join(lines).decode(errors="replace"))
        except Refused as error:
            if len(lines) == 1:
                self._refusal = f"Crystal Hub did not store a record of this session: {error}"
            else:
                self._send(session, lines[: len(lines) // 2])
                self._send(session, lines[len(lines) // 2 :])

    def _catch_up(self) -> None:
        if self._warned.exists():
            for file in self._states.glob("*.json"):
                if state := self._load(file):
                    self._archive(state)
                    self._save(file, state)
            self._warned.unlink(missing_ok=True)

    def _warning(self, error: Exception) -> dict[str, Any]:
        if self._warned.exists():
            return {}
        self._warned.touch()
        return {"systemMessage": f"Going on without Crystal Hub for now ({error})."}

    def _post(self, session: str, action: str, **fields: Any) -> str:
        try:
            return self._exchange(session, action, fields)
        except ConnectionRefusedError:
            start, self._start = self._start, None
            if not start or subprocess.run(start, capture_output=True, input=b"").returncode:
                raise
        return self._exchange(session, action, fields)

    def _exchange(self, session: str, action: str, fields: dict[str, Any]) -> str:
        address = urlsplit(self._connection["url"])
        home = f"{address.path}/v1/agents/{self._connection['agent']}"
        kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
        connection = kind(address.netloc, timeout=_TIMEOUT)
        try:
            connection.request(
                "POST",
                f"{home}/sessions/{quote(session, safe='')}/hooks/{action}",
                json.dumps(fields),
                {"Authorization": f"Bearer {self._connection['token']}"},
            )
            reply = json.loads(connection.getresponse().read())
        finally:
            connection.close()
        if "error" in reply:
            is_final = reply["error"]["code"] in ("bad_request", "too_large")
            raise (Refused if is_final else ValueError)(reply["error"]["message"])
        return str(reply.get("text", ""))

    def _load(self, file: Path) -> dict[str, Any]:
        try:
            return dict(json.loads(file.read_bytes()))
        except (OSError, ValueError):
            return {}  # Sending a transcript again adds nothing.

    def _save(self, file: Path, state: dict[str, Any]) -> None:
        (draft := file.with_suffix(f".{os.getpid()}")).write_text(json.dumps(state))
        draft.replace(file)


if __name__ == "__main__":
    if output := Hook(Path(__file__).parent).run(json.loads(sys.stdin.buffer.read())):
        print(json.dumps(output))
