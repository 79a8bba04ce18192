"""Fifty agents at once for ten minutes, and then a thousand in turn, on one hub.

Each of the fifty takes a turn as in `turns.py` about every eight seconds. Any error ends the run.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from corpora import arguments, fresh_hub, locomo
from timing import megabytes
from turns import Talk, tool_outputs

from agent_sdk import Hub
from hub.cli.local import LocalHub

AT_ONCE, IN_TURN, THINKING = 50, 1000, 8


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    questions = [question for c in locomo(options.data) for question, _ in c.questions]
    outputs, end = tool_outputs(options.data), time.monotonic() + 60 * options.minutes

    def work(hub: LocalHub, n: int) -> tuple[int, int]:
        chance, turns = random.Random(n), 0
        with Hub(hub.url, hub.token, retries=0) as client:
            agent = client.agent(f"a{n}")
            talk = Talk(agent, "s", questions[n:], outputs[n:])
            while time.monotonic() < end:
                time.sleep(chance.uniform(0, 2 * THINKING))
                for step in talk.steps():
                    talk.call(step)
                turns += 1
            is_whole = talk.session.history() == talk.history[:-1]
            return turns, turns - agent.crystals().total + (not is_whole)

    with fresh_hub() as hub, ThreadPoolExecutor(AT_ONCE) as pool:
        running, memory = [pool.submit(work, hub, n) for n in range(AT_ONCE)], []
        for _ in range(5):
            time.sleep(12 * options.minutes)
            memory.append(megabytes(hub.process.pid, "VmRSS"))
        turns, lost = map(sum, zip(*(future.result() for future in running), strict=True))
        print(
            f"{AT_ONCE} agents: {turns} turns, no error, {lost} lost; MB by fifths {memory}",
            flush=True,
        )
        memory = []
        for n in range(IN_TURN):
            agent = hub.client.agent(f"b{n}")
            agent.ingest("s", [{"role": "user", "content": questions[n]}], wait=True)
            assert agent.search(questions[n], mode="beam").hits
            memory += [megabytes(hub.process.pid, "VmRSS")] * ((n + 1) % (IN_TURN // 5) == 0)
        peak = megabytes(hub.process.pid, "VmHWM")
        print(f"{IN_TURN} more in turn: no error; MB by fifths {memory}; peak {peak} MB (max 1000)")


if __name__ == "__main__":
    main()
