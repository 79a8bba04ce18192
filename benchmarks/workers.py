"""One worker against two, each with one thread, embedding 600 passages of real tool output."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import arguments, fresh_hub
from turns import tool_outputs

WITH_WORKERS = Path(__file__).parent.parent / "scripts/with-workers"


def main() -> None:
    data = arguments(__doc__).parse_args().data
    if "CRYSTAL_HUB_REDIS" in os.environ:
        print(seconds_to_index(data))
        return
    seconds = []
    for workers in ("1", "2"):
        with TemporaryDirectory() as folder:
            settings = {
                "WORKERS": workers,
                "CRYSTAL_HUB_DATA": folder,
                "CRYSTAL_HUB_EMBEDDING_THREADS": "1",
            }
            command = [WITH_WORKERS, sys.executable, __file__, data]
            seconds.append(float(subprocess.check_output(command, env=os.environ | settings)))
    one, two = seconds
    print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f}x (min 1.6)")


def seconds_to_index(data: Path) -> float:
    halves = (text[start : start + 750] for text in tool_outputs(data) for start in (0, 750))
    messages = [{"role": "user", "content": text} for text in dict.fromkeys(halves)]
    with fresh_hub() as hub:
        hub.client.agent("warm").ingest(
            "s", [{"role": "user", "content": str(n)} for n in range(400)], wait=True
        )
        started = time.perf_counter()
        assert not hub.client.agent("a").ingest("s", messages[:600], wait=True).degraded
        return time.perf_counter() - started


if __name__ == "__main__":
    main()
