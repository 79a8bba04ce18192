"""Evidence recall on LoCoMo: the mean share of a question's evidence turns among ten hits."""

from statistics import mean
from typing import Any

from corpora import HALVES, arguments, fresh_hub, locomo

METHODS: dict[str, dict[str, Any]] = {
    **{mode: {"mode": mode} for mode in ("hybrid", "keyword", "vector", "beam")},
    "reranked": {"rerank": True},
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=METHODS, default=list(METHODS))
    options = parser.parse_args()
    conversations = list(enumerate(locomo(options.data)))
    with fresh_hub() as hub:
        for n, conversation in conversations:
            for name, messages in conversation.sessions.items():
                hub.client.agent(f"a{n}").ingest(name, messages, wait=True)
        for method in options.only:
            figures = []
            for half, chosen in HALVES.items():
                shares = []
                for n, conversation in conversations[chosen]:
                    agent = hub.client.agent(f"a{n}")
                    for question, evidence in conversation.questions:
                        found = agent.search(question, **METHODS[method])
                        if found.degraded:
                            raise SystemExit(found.degraded[0])
                        shares.append(
                            len(evidence & {hit.message_id for hit in found}) / len(evidence)
                        )
                figures.append(f"{half} {mean(shares):.3f} of {len(shares)}")
            print(f"recall@10, {method}: {', '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
