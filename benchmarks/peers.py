"""Ingest, search and recall@10 beside mem0 and MemPalace, on two held-out LoCoMo conversations.

Each peer runs in an environment of its own, which is made on first use, on its usual model,
all-MiniLM-L6-v2. The hub runs its own default, and then that model in 8 bits. The peers are called
in process and the hub over HTTP. See `peer.py` for their calls.
"""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import environments
from corpora import arguments, fresh_hub, locomo
from huggingface_hub import hf_hub_download
from peer import measure

from agent_sdk import Hub

MINILM = "Xenova/all-MiniLM-L6-v2"
PEERS = {
    "mem0ai": ["mem0ai==2.2.1", "fastembed"],
    "mempalace": ["mempalace==3.11.0", "tokenizers<1"],  # Chroma's embedder fails on 1.x.
}
FILES = (
    "onnx/model.onnx",
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "vocab.txt",
)
QUIET = {"MEM0_TELEMETRY": "False", "ANONYMIZED_TELEMETRY": "False"}


class CrystalHub:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def ingest(self, owner: str, sessions: dict[str, list[dict[str, str]]]) -> None:
        for name, messages in sessions.items():
            self._hub.agent(owner).ingest(name, messages)
        self._hub.agent(owner).ingest("none", [], wait=True)
        self._agent = self._hub.agent(owner)

    def search(self, owner: str, question: str) -> list[str | None]:
        return [hit.message_id for hit in self._agent.search(question)]


def main() -> None:
    parser = arguments(__doc__)
    environments.add_option(parser)
    options = parser.parse_args()
    work = [
        {
            "sessions": c.sessions,
            "questions": [(question, sorted(ids)) for question, ids in c.questions],
        }
        for c in locomo(options.data)[5:7]
    ]
    for flags in ([], [f"--embedding-model={MINILM}"]):
        with fresh_hub(*flags) as hub:
            print("crystal-hub", *flags, measure(CrystalHub(hub.client), work), flush=True)
    for name in PEERS:
        print(f"{name}:", run_peer(options.environments, name, "measure", work), flush=True)


def run_peer(folder: Path, name: str, task: str, work: list[dict[str, Any]]) -> str:
    """Runs a function of `peer.py` in the peer's environment, and gives what that returns."""
    python = environments.programs(folder, *PEERS[name]) / "python"
    with TemporaryDirectory() as home:
        # This is where Chroma, and so MemPalace, looks for the model.
        (model := Path(home, ".cache/chroma/onnx_models/all-MiniLM-L6-v2/onnx")).mkdir(parents=True)
        for file in FILES:
            (model / Path(file).name).symlink_to(hf_hub_download(MINILM, file))
        command = [python, Path(__file__).with_name("peer.py"), name, task, model]
        environment = os.environ | QUIET | {"HOME": home}
        printed = subprocess.check_output(
            command, input=json.dumps(work), env=environment, text=True
        )
    return printed.splitlines()[-1]


if __name__ == "__main__":
    main()
