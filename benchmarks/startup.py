"""Start to first answer, against loading the model alone. The model is cached."""

import subprocess
import sys
import time
from statistics import median

from corpora import fresh_hub

ALONE = """
from hub.index import embedders
spec = embedders.Spec(kind="onnx", model=embedders.BUILT_IN, is_quantized=True)
embedders.load(spec, embedders.LocalOptions(threads=1, api_key=None)).embed(["a query"], "query")
"""
HEAVY = ("chromadb", "onnxruntime", "tokenizers", "numpy")
LIGHT = {
    "crystal-hub --help": ["-m", "hub", "--help"],
    "import agent_sdk": ["-c", "import agent_sdk"],
}


def main() -> None:
    ours, alone = [], []
    with fresh_hub() as hub:
        hub.client.agent("a").ingest("s", [{"role": "user", "content": "My cat is ill"}], wait=True)
        for _ in range(5):
            hub.stop()
            alone.append(run("-c", ALONE)[0])
            started = time.perf_counter()
            hub.start()
            assert hub.client.agent("a").search("sick pet", mode="beam").hits
            ours.append(time.perf_counter() - started)
    ratio = median(ours) / median(alone)
    print(f"start to first answer: {median(ours):.1f} s, {ratio:.2f}x the model alone (max 2)")
    for name, arguments in LIGHT.items():
        loaded = [
            module for module in HEAVY if f" {module}\n" in run("-Ximporttime", *arguments)[1]
        ]
        print(f"{name}: {run(*arguments)[0]:.2f} s, loads {', '.join(loaded) or 'neither'}")


def run(*arguments: str) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    return time.perf_counter() - started, done.stderr


if __name__ == "__main__":
    main()
