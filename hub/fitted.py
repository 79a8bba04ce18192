"""The numbers that were set by hand against data. Each group names the benchmark that judges it.

The weights and thresholds of the labels and the ranker are learned: see `training/`. Limits and
shares that were simply chosen stand beside their code.
"""

NEAR_REPEAT = 0.8  # The cosine from which two sentences say nearly the same.

# The tree and its beam: benchmarks/beam.py

EXACT_UP_TO = 20_000  # Vectors. Among more, a search that names no mode takes the beam.
BEAM_MIN_BUDGET, BEAM_GROWTH = 560, 14  # Passages compared: at least, and per root of their count.
BEAM_SLACK = 3.4  # A branch says less about its passages than a leaf, so more are kept under it.
BEAM_MIN_WIDTH = 12  # The broadest branches say too little to be ruled out.
BEAM_SPREAD = 0.25
SAME_TOPIC = 0.35  # The cosine from which a new passage joins a leaf.
LEAF_UNRELATED = 0.2  # Two halves less alike than this make two leaves, however small.

# Links: benchmarks/links.py. A shared term weighs 1 if rare, 1/4 if routine, and otherwise 1/2.

RARE = 4  # The most statements that may have a rare term.
ROUTINE_TERM = 8  # So many plain remarks have a term that is routine.
MERE_MENTION = 0.85  # From this chance of being a plain remark, it changes no rule.
LINK_BY_WORDS = {  # The least weight, and its least share of the shorter statement's terms.
    "change": (0.5, 0.15),
    "rule": (1, 0.3),
    "remark": (1, 0.3),
}
ACROSS_SESSIONS = {"rule": 0.5, "remark": 1.5}  # What is added to that weight, by the earlier one.

# What a recap quotes when room is short: benchmarks/rules.py

TELLING = {"rule": 1.0, "change": 0.3, "recent": 0.6, "length": 0.25, "question": 0.6}
RARITY_HALF = 3  # So many words that nothing else in the session has make half the most.
TURN_HALF_LIFE = 6

# Shedding: benchmarks/replay.py

LOW_WATER = 0.3  # How full the free room is after it. Rare, deep rewrites keep caches hot.
RECENT_SHARE = 0.5  # The part of that in which the newest rounds keep their items whole.
NAME_HALF_LIFE = 60  # Events after which the mention of an identifier counts half.
NAME_OWN_USE = 6  # How much more it counts where the agent or its user wrote it.

# Tokens for each feature of a text: tests/hub/text/test_tokens.py

TOKENS = {
    "piece": 1.04,
    "random letter": 0.4,
    "foreign spelling": 0.8,
    "Cyrillic letter": 0.6,
    "East Asian letter": 1.5,
    "other byte": 1.05,
    "common script": -0.8,
}
