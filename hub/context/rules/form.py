"""How much a sentence's wording alone says that it should keep holding."""

import re

_CLAUSE = r"(?:^|[,;:—–] ?| - |\b(?:but|and|so|then|а|но|и) )(?:(?:please|also|just|and|oh|пожалуйста),? )*"
_I = r"\b(?:i|we)(?:'m|'re|'ve|'d)? (?:(?:\w+ly|am|are|have|do|also|just|much|very|quite|not|so) ){0,3}"

# Each group counts once, by its strongest cue.
_CUES: list[list[tuple[float, str]]] = [
    [  # It says that it lasts.
        (0.6, r"\b(?:never(?! mind)|always|whenever|(?:every|each|any) time|at all times|ever\b(?! since))"),
        (0.7, r"\b(?:from (?:now|here|today|this point) on|(?:going|moving) forward|henceforth)"),
        (0.7, r"\b(?:(?:under|in) (?:no|any) circumstances?|no matter (?:what|how)|at (?:all|any) costs?)"),
        (0.5, r"\b(?:in (?:the )?future|by default|as a rule|throughout|until (?:i|we|further)|rules?:)"),
        (0.5, r"\b(?:for the rest of|no exceptions?|without exception|policy|convention|non-negotiable)"),
        (0.7, r"\b(?:никогда|всегда|впредь|отныне|с этого момента|каждый раз|ни в коем|по умолчанию)"),
        (0.6, r"\b(?:nunca|siempre|sempre|jamais|toujours|niemals|immer|ab jetzt|désormais|zawsze|nigdy)\b"),
        (0.7, r"永远|始终|总是|从现在|以后|每次|絶対|必ず|常に|今後|항상|절대"),
    ],
    [  # It forbids, demands or limits.
        (0.7, rf"{_CLAUSE}(?:do not|don'?t|never|avoid|refrain|(?:stop|quit) \w+ing)\b(?! (?:worry|know|mind))"),
        (0.5, r"^(?:absolutely |please )?(?:no|nothing|nobody|none) (?!(?:problem|worries|thanks?|need|i|else|more for)\b)\w"),
        (0.7, r"\b(?:off[- ]limits|forbidden|prohibited|banned|hands off|out of bounds|read-only|untouched)"),
        (0.7, r"(?:\bnot|n't) (?:allowed|permitted|supposed|to be|acceptable)\b|\b(?:may|shall) not\b"),
        (0.6, r"\b(?:must|mustn't|shall|mandatory|make sure|ensure|be sure|be careful|(?:keep|bear) in mind)\b"),
        (0.6, rf"{_CLAUSE}(?:remember|note that|only \w+|under no)\b|^(?:important|critical|note)\b"),
        (0.4, r"(?<!\bi )\b(?:should(?:n't)?|(?:has|have|needs?) to (?:be|stay|go|have|remain)|requires?d?)\b"),
        (0.5, r"\byou (?:can't|cannot|have to|need to|are to)\b|\b(?:want|need|expect) you to\b"),
        (0.4, r"\b(?:at most|at least|no (?:more|less|later|longer) than|maximum|max|limit|cap|budget|deadline)\b"),
        (0.4, r"\b(?:unless|without (?:my|asking|checking|telling|permission|approval)|before (?:you|any|\w+ing))\b"),
        (0.7, rf"{_CLAUSE}не (?:надо|нужно|стоит|\w+(?:ай|яй|уй|ей|и|ь)(?:те|ся|сь)?)\b"),
        (0.6, r"\b(?:нельзя|запрещ|долж[ен]|обязательно|только|избегай|запомни|помни|не больше|не более)"),
        (0.7, r"不要|不得|不能|不许|禁止|必须|务必|只能|ないで|ください|てはいけ|마세요"),
    ],
    [  # It states a preference, or a fact about the user that limits what will do.
        (0.7, rf"{_I}(?:prefer|dislike|hate|detest|despise|loathe|avoid|refuse|prioriti[sz]e|insist|favou?r|steer)\b"),
        (0.6, rf"{_I}(?:can(?:no|')t|won't|will not|would never|do(?: not|n'?t)) (?:\w+ly )?"
              r"(?:like|enjoy|eat|drink|use|wear|want|stand|tolerate|handle|consume|do|buy|watch|consider|care|support|trust|drive|work)\b"),
        (0.6, r"\b(?:i|we)(?:'m| am| can| will)? (?:only|exclusively|strictly|solely)\b(?! (?:have|need|remember)\b)"),
        (0.7, r"\b(?:allerg|intoleran|aversion|averse|phobi|fear of|vegan|vegetarian|kosher|halal|dislike|distaste)"),
        (0.6, r"\b(?:preference|(?:not|no|little|zero) (?:\w+ )?interest|not an? (?:\w+ )?fan|opposed to|sensitiv|committed to)"),
        (0.35, rf"{_I}(?:love|enjoy|value|follow|believe in|use|stick|find|(?<!'d )like|rather|learn|tend)\b"),
        (0.7, r"\b(?:предпочита|терпеть не|ненавиж|не (?:люблю|ем|пью|использу)|аллерги)|喜欢|讨厌|过敏|苦手|嫌い"),
    ],
    [  # It changes an earlier rule.
        (0.6, r"\b(?:no longer|any ?more|you (?:can|may) now|(?:is|are|it's) (?:now )?(?:fine|ok|okay|allowed) (?:now|to|again))\b"),
        (0.6, r"\b(?:scratch that|forget (?:what|that|the|my)|changed my mind|change of plan|on second thought|i take (?:that|it) back)"),
        (0.4, r"\b(?:you (?:may|can|are (?:allowed|free))|feel free|after all|теперь можно|больше не|можешь)\b"),
        (0.15, r"\b(?:instead|actually|rather than|вместо)\b|, not\b"),
    ],
    [  # Its verb sets a manner, and not a task.
        (0.35, rf"{_CLAUSE}(?:use|keep|leave|ask|answer|reply|respond|speak|stick|stay|treat|prefer|follow|limit|flag"
               r"|call me|address|refer|assume|default|skip|ignore|confirm|cite|be|используй|отвечай|пиши|спрашивай)(?:те)?\b"),
    ],
    [(0.12, r"\b(?:all|every\w*|each|any|anything|anyone|only|все|всё|кажд\w+|люб\w+)\b")],
]  # fmt: skip

_DOUBTS: list[tuple[float, str]] = [
    (0.45, r"[?？]\W*$"),
    (0.35, r"\b(?:right now|at the moment|for now|this time|today|tonight|just \w+ed|yesterday|сейчас|сегодня)\b(?! on)"),
    (0.25, r"\b(?:i|we)(?:'d| would|'m| am)? (?:like|love|want|need|wanted|looking|trying|hoping|going) to\b"),
    (0.45, r"^\W*(?:hi|hello|hey|bye)\W*$|\b(?:thanks?|appreciate|sorry|спасибо)\b"),
    (0.3, r"\b(?:i|we) (?:do(?: not|n'?t)|can(?:no|')t) (?:have|know|remember|recall|see|think|find|understand)\b"),
    (0.25, r"\b(?:i|we|it|that) (?:was|were|had|did|think|thought|guess|hope)\b|\b(?:i'll|let's|let me)\b"),
]  # fmt: skip

_PLAIN = 0.15
_cues = [[(weight, re.compile(cue)) for weight, cue in group] for group in _CUES]
_doubts = [(weight, re.compile(doubt)) for weight, doubt in _DOUBTS]


def score(sentence: str) -> float:
    """About 0.15 for a plain statement, above 0.5 for a rule, and below 0 for chatter."""
    text = " ".join(sentence.lower().replace("’", "'").replace("*", "").split()).lstrip("#- ")
    found = [max((w for w, cue in group if cue.search(text)), default=0) for group in _cues]
    # A second cue confirms the first; it does not make the sentence twice the rule.
    strength = max(found) + (sum(found) - max(found)) / 2
    return _PLAIN + strength - sum(weight for weight, doubt in _doubts if doubt.search(text))
