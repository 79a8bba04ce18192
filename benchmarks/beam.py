"""How much of the exact top ten the beam finds, with all of LoCoMo in one vault.

The share compared counts every vector that meets the query: those of branches, and those of any
further beam that a question with several threads starts.
"""

from datetime import UTC, datetime
from statistics import mean

from corpora import arguments, fresh_hub, locomo

# With any filter, the vector mode compares every vector even with a Chroma server.
EVER = datetime(1900, 1, 1, tzinfo=UTC)


def main() -> None:
    conversations = locomo(arguments(__doc__).parse_args().data)
    with fresh_hub() as hub:
        agent = hub.client.agent("all")
        for n, conversation in enumerate(conversations):
            for name, messages in conversation.sessions.items():
                agent.ingest(f"{n}-{name}", messages)
        agent.ingest("none", [], wait=True)
        tree, found, compared = agent.tree(), [], []
        for question, _ in (
            asked for conversation in conversations for asked in conversation.questions
        ):
            exact = {hit.id for hit in agent.search(question, mode="vector", since=EVER)}
            beam = agent.search(question, mode="beam")
            found.append(len(exact & {hit.id for hit in beam}) / len(exact))
            compared.append(beam.compared / tree.root.passages)
        print(
            f"beam finds {mean(found):.3f} of the exact top ten, comparing {mean(compared):.3f} of "
            f"{tree.root.passages} vectors ({tree.inserted} inserted since the last rebuild), "
            f"over {len(found)} questions"
        )


if __name__ == "__main__":
    main()
