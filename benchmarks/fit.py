"""Fits `SIGNAL_WEIGHTS` on one half of LoCoMo, and judges them on the other. It changes no file."""

import numpy as np
from corpora import HALVES, arguments, fresh_hub, locomo

from agent_sdk import Agent
from hub.fitted import SIGNAL_WEIGHTS

FACTORS = (0.5, 0.8, 1.25, 2)
ROUNDS = 3

Question = tuple[np.ndarray, np.ndarray]
"""Each candidate's parts of its score, and its share of the evidence."""


def main() -> None:
    conversations = list(enumerate(locomo(arguments(__doc__).parse_args().data)))
    with fresh_hub() as hub:
        for n, conversation in conversations:
            for name, messages in conversation.sessions.items():
                hub.client.agent(f"a{n}").ingest(name, messages, wait=True)
        tuning, held_out = (
            [
                _asked(hub.client.agent(f"a{n}"), *question)
                for n, conversation in conversations[half]
                for question in conversation.questions
            ]
            for half in HALVES.values()
        )
    # The last part is the sum of the signals that have no weight.
    scales = today = np.ones(len(SIGNAL_WEIGHTS) + 1)
    for n in [*range(len(SIGNAL_WEIGHTS))] * ROUNDS:
        tried = [scales * np.where(np.arange(len(today)) == n, f, 1) for f in (1, *FACTORS)]
        scales = max(tried, key=lambda some: _recall(tuning, some))
    print(
        {
            name: round(float(w * s), 2)
            for (name, w), s in zip(SIGNAL_WEIGHTS.items(), scales[:-1], strict=True)
        }
    )
    for label, some in (("today", today), ("fitted", scales)):
        print(
            f"{label}: tuned on {_recall(tuning, some):.3f}, held out {_recall(held_out, some):.3f}"
        )


def _asked(agent: Agent, question: str, evidence: set[str]) -> Question:
    hits = agent.search(question, limit=64).hits
    parts = np.array([[hit.explanation.get(name, 0) for name in SIGNAL_WEIGHTS] for hit in hits])
    rest = np.array([hit.score for hit in hits]) - parts.sum(axis=1)
    shares = [(hit.message_id in evidence) / len(evidence) for hit in hits]
    return np.column_stack([parts, rest]), np.array(shares)


def _recall(questions: list[Question], scales: np.ndarray) -> float:
    found = (shares[np.argsort(-parts @ scales)[:10]].sum() for parts, shares in questions)
    return sum(found) / len(questions)


if __name__ == "__main__":
    main()
