"""The numbers that were fitted to data. Each group names the benchmark that judges it.

`benchmarks/fit.py` fits the weights of the signals again. Limits and shares that were simply
chosen stand beside their code.
"""

# Ranking: benchmarks/recall.py

SIGNAL_WEIGHTS = {
    "words": 0.064,
    "all words": 0.04,
    "identifier": 0.4,
    "meaning": 0.032,
    "sentence": 0.32,
    "sentence nearby": 0.096,
    "asked before": 0.096,
    "session's sentence": 0.152,
    "opening": 0.048,
    "words nearby": 0.24,
    "question before": 0.04,
    "neighbours": 0.008,
    "session": 0.136,
    "speaker": 0.112,
    "substance": 0.048,
    "date": 0.216,
    "tells when": 0.096,
}
CRYSTAL_WEIGHTS = {"meaning": 0.55, "words": 0.35, "identifier": 0.40, "substance": 0.08}
OWN_MATCH_WORDS = 0.4  # What BM25 adds to a passage's meaning, before its neighbours count.
OTHER_CASE = 0.8  # What an identifier counts for in another letter case.
NOISE_COSINE = 0.15  # Below this, a passage that shares no word is no candidate.
OLD_VERSION_PENALTY = 0.2  # The share of its score that a match on an old version loses.
TWIN_TERMS, TWIN_COSINE = 0.6, 0.85  # From either on, a newer crystal corrects an older one.
SUBQUERY_CLOSE, SUBQUERY_UNRELATED = 0.4, 0.3
RERANK_WEIGHT = 0.03

# The tree and its beam: benchmarks/beam.py

EXACT_UP_TO = 20_000  # Vectors. Among more, a search that names no mode takes the beam.
BEAM_MIN_BUDGET, BEAM_GROWTH = 560, 7  # Passages compared: at least, and per root of their number.
BEAM_SLACK = 3.4  # A branch says less about its passages than a leaf, so more are kept under it.
BEAM_MIN_WIDTH = 12  # The broadest branches say too little to be ruled out.
BEAM_SPREAD = 0.25
SAME_TOPIC = 0.35  # The cosine from which a new passage joins a leaf.
LEAF_UNRELATED = 0.2  # Two halves less alike than this make two leaves, however small.

# What is close enough to be shown unasked: benchmarks/unasked.py

COVERAGE_WEIGHT = 0.6  # Closeness is the cosine, plus this much of the share of words.
COSINE_PER_COVERAGE = 0.7  # The guess at a cosine, for a passage that has no vector.
RELATED = 0.25  # Below this closeness, a model is better told that nothing was found.
SAME_SUBJECT = 0.47  # In meaning alone, to which a name that is all over the vault adds nothing.
CHANCE_BASE, CHANCE_GROWTH, CHANCE_CEILING = 0.46, 0.034, 0.7
NUDGE_COMPANION = 0.45  # Once the subject is certain, a looser match is worth its line.
ROUTINE_MATCHES, AS_GOOD = 6, 0.9  # So many that are as good as the best: none is the one.
SLICE_RELEVANT, SLICE_NEAR_THE_BEST = 0.45, 0.6
EVIDENT = 0.4  # The closeness from which a match shows that an agent knows a subject.
EVENT_EVIDENCE = 0.8  # An event is weaker evidence than a crystal, which was saved on purpose.

# Recall by sentence: benchmarks/next_day.py. A sentence's closeness is as a passage's.

RECALL_WORDS = 0.2  # What the share of the request's words adds to a sentence's cosine.
RECALL_GATE = 0.355  # The best must reach this,
RECALL_GATE_GROWTH = 0.022  # and this much more for each factor of e in the size of the vault.
RECALL_NEAR_THE_BEST, RECALL_FLOOR = 0.45, 0.25  # The others must reach this share of it, and this.
RECALL_BEHIND = {"user": 0, "document": 0.05, "assistant": 0.12, "question": 0.08, "other": 0.2}
RECALL_WHOLE_PASSAGE = 0.05  # How far a reply's passage ranks behind its best sentence.
RECALL_IN_PERIOD = 0.15
RECALL_SAME_MESSAGE = 0.2  # How far a sentence is drawn toward the best of its message.
RECALL_SESSIONS, RECALL_SAME_SESSION = 3, 0.15  # So many are shown together, this far behind.
RECALL_WHOLE_SESSION = 0.3  # What a session gains from its next best messages.
RECALL_ON_ITS_OWN = 0.04  # How far above the gate that gain has to lift one that did not reach it.
RECALL_FURTHER_ON = 0.004  # For each sentence of it, so that one as close gets its turn too.
RECALL_NEXT_SESSION = 0.8  # The share of the closest session's closeness that another needs.
RECALL_UPDATE = 0.4  # The cosine from which a later statement may be news about a recalled one.
RECALL_CHANGE = 0.25  # The same, if it reads like a change.

# Rules: training/rules.py, which also fits the classifier's weights

RULE = 0.6  # The chance from which a statement is a rule.
LASTING = 0.7  # The chance from which a rule is carried into later sessions.
LENGTH_DAMPING = 0.25
POSSIBLE_RULE = 0.03  # From here on, a statement comes back when a request bears on it.
POSSIBLE_LASTING_RULE = 0.1  # The same, in later sessions.
BEARS_ON = 0.3  # How close to the request it then has to be.
UNLIKE_A_RULE = 0.2  # How much closer, for each point by which it falls short of a rule.
UNLIKE_A_LASTING_RULE = 0.5  # The same, if an earlier session said it.

# Links: benchmarks/links.py. A shared term weighs 1 if rare, 1/4 if routine, and otherwise 1/2.

RARE = 4  # The most statements that may have a rare term.
ROUTINE_TERM = 8  # So many plain remarks have a term that is routine.
MERE_MENTION = 0.85  # From this chance of being a plain remark, it changes no rule.
LINK_BY_WORDS = {  # The least weight, and its least share of the shorter statement's terms.
    "change": (0.5, 0.15),
    "rule": (1, 0.3),
    "remark": (1, 0.3),
}
LINK_BY_MEANING = {"change": 0.42, "rule": 0.55, "remark": 0.62}  # The least cosine.
ACROSS_SESSIONS = {  # What is added to that weight and that cosine, by what the earlier one is.
    "rule": (0.5, 0.04),
    "remark": (1.5, 0.16),
    "changed remark": (1.5, -0.04),  # The later one is plainly a change, which few statements are.
}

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
