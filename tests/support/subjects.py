"""Model-written notes on three subjects that have nothing to do with each other."""

from chat import user

TRIP = [
    "The Japanese embassy wants two photos and a bank statement for the visa.",
    "Our visa appointment at the Japanese embassy is on Monday.",
    "The visa form for Japan must be signed in black ink.",
    "A visa for Japan takes five working days at the embassy.",
    "We booked a hotel in Kyoto near the station.",
    "The Kyoto hotel has a hot spring bath and tatami rooms.",
    "Our flight to Tokyo lands at Haneda in the morning.",
    "The rail pass covers the bullet train from Tokyo to Kyoto.",
]
REVIEW = [
    "The code review found a race condition in the retry loop.",
    "In the code review, Sam asked for unit tests of the parser.",
    "The pull request was approved after a second code review.",
    "The reviewer wants the retry loop moved into its own function.",
]
GARDEN = [
    "The tomato plants need watering every morning.",
    "Aphids are eating the tomato leaves again.",
    "I spread compost around the tomato plants.",
    "The tomato seedlings go outside after the last frost.",
]


def tell(agent):
    """Stores each subject in a session of its own, and waits for the index."""
    for session, notes in {"trip": TRIP, "review": REVIEW, "garden": GARDEN}.items():
        agent.ingest(session, [user(note) for note in notes])
    done = agent.ingest("none", [], wait=True)
    assert (done.pending, done.degraded) == (0, [])


def parcels(count, start=0):
    """Many short, distinct and alike notes."""
    return [user(f"Parcel {n} left depot {n % 7}", id=f"p{n}") for n in range(start, start + count)]
