"""What a turn costs a user with 300 sessions, against one with 30.

A session is ten turns of LoCoMo. Each timed turn is the first of a new session, or a later one.
"""

from corpora import arguments, fresh_hub, locomo
from timing import Clock

SIZES, TURNS, QUESTIONS = (30, 300), 10, 40


def main() -> None:
    conversations, clock = locomo(arguments(__doc__).parse_args().data), Clock()
    said = [m for c in conversations for day in c.sessions.values() for m in day]
    turns = [{"role": m["role"], "content": m["content"]} for m in said]
    questions = [question for question, _ in conversations[0].questions[:QUESTIONS]]
    with fresh_hub() as hub:
        users = {size: hub.client.agent(f"a{size}").within(user="ann") for size in SIZES}
        for size, agent in users.items():
            for n in range(size):
                agent.ingest(f"s{n}", turns[n * TURNS : (n + 1) * TURNS], wait=n == size - 1)
        for n, question in enumerate(questions):
            for size, agent in users.items():
                session = agent.session(f"new{n}", budget=16_000)
                history = [{"role": "user", "content": question}]
                with clock.timing(f"a first turn with {size} sessions"):
                    session.window(history)
                history += [turns[1], {"role": "user", "content": questions[n - 1]}]
                with clock.timing(f"a later turn with {size} sessions"):
                    session.window(history)
    for turn in ("a first turn", "a later turn"):
        few, many = (f"{turn} with {size} sessions" for size in SIZES)
        clock.report(many, clock[few], 1.3, f"one with {SIZES[0]}")


if __name__ == "__main__":
    main()
