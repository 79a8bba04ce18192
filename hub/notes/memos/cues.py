"""The wording, in English and Russian, that says what kind of statement a sentence is."""

import re


def _cue(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)


_WE = r"(?:we|i|the team|team)(?:'ve| have| had)?(?: \w+ly| also| all| just| now)?"

DECISION = _cue(
    rf"{_WE} (?:decided|chose|picked|settled on|opted|agreed (?:to|on|that|not)|ruled out)",
    r"^(?:decided|agreed (?:to|on|that|not))|(?:was|been) (?:decided|chosen)|decision(?::| is)",
    r"(?<!не )(?:решил[иа]?(?![.!])|решено|выбрал[иа]?|утвердили|остановились на|отказались от)",
    r"решение:|договорились,? (?:что|об?|не|\w+ть(?:ся)?)",
)
CHOICE = _cue(
    r"(?:let'?s|we(?:'ll| will| won't)(?: not)?) (?:just )?(?:go with|use|stick|switch|keep|drop)",
    r"^(?:going|go) with|we(?:'re| are) going with|we (?:stay|stick) with",
    r"we(?:'ve)? (?:switched|moved) to",
    r"будем использовать|переходим на|бер[её]м|оста[её]мся на",
    r"давай(?:те)? (?:использовать|возьм[её]м|оставим)",
)
UNDECIDED = _cue(r"(?:if|once|when|whether|until|before|если|когда) (?:we|i|you|мы)")
REJECTED = _cue(r"(?:instead of|rather than|not|from|вместо|а не|с) (?:the )?(?P<what>[\w.+#-]+)")
PURPOSE = _cue("for|as|для|под|в качестве")
NEGATION = _cue(r"not|no|never|\w+n't|cannot|against|не|нет|ни|отказались")

TASK = _cue(
    r"^(?:todo|to do|task|action items?|next steps?|follow[- ]up|remaining|задач[аи]|сделать)\W*:",
    r"^todo|still (?:needs? to|ha(?:ve|s) to|to do|open|pending)|left to do|remains to be",
    r"(?:not|n't) (?:yet|\w+ yet|been \w+ yet)|remind me|don't forget to|не забудь(?:те)?",
    r"(?:not|n't) decided|не решил[иа]?|осталось|предстоит|ещ[её] не|пока не",
)
REQUEST = _cue(r"^(?:can|could|will) you .{0,200}(?:tomorrow|next week|by \w+day)")
ADDITIVE = _cue(r"open|add|allow|buy|hire|block|invite|(?:добав|откры|куп|наня|разреш)\w+")
HEADINGS = {
    "rule": _cue("^(?:rules|constraints|правила|ограничения)$"),
    "decision": _cue("^(?:decisions|decided|решения|решили)$"),
    "task": _cue("^(?:(?:open )?tasks|action items|next steps|to ?dos?|задачи)$"),
    "risk": _cue("^(?:risks|blockers|риски)$"),
    "fact": _cue("^(?:facts(?: & links)?|links|факты|ссылки)$"),
}
ASSIGNED = _cue(
    r"завтра \w+(?:[ую]|[еи][мт])",
    r"(?:we|i|someone|(?-i:[A-Z][a-z]+))(?: also)? (?:needs? to|ha(?:ve|s) to)|^need to",
    r"(?:will|'ll|to) \w+ .{0,120}(?:tomorrow|later|next week|by \w+day|on \w+day)",
    r"(?<!не )(?:надо|нужно|необходимо)(?: \w+)? \w+(?:ть|ти|чь)(?:ся)?",
    r"(?:сделаю|сделает|подготовлю|подготовит|напишу|напишет|проверю|проверит)",
)
DONE = _cue(
    "done|finished|completed?|fixed|resolved|implemented|merged|shipped|deployed|cancell?ed",
    rf"no longer needed|(?:^|{_WE} |(?:is|are|was|were|been)(?: now)? )"
    r"(?:\w{3,}ed|wrote|written|sent|made|built|ran|set)",
    r"готов[оаы]?|\w+(?:[аеияы]л[аи]?|[еёа]н[оаы]?)|закрыт[оаы]?|больше не нужн[оа]",
)
NOT_QUITE = _cue(
    "will|'ll|should|would|once|when|if|must|to be|almost|nearly|half|partly|partially|mostly",
    "some of|thought|maybe|but|started|tried|будет|когда|если|почти|наполовину|частично|вроде|но",
    r"начал[аи]?|думал[аи]?|п(?:о?пр)?обовал[аи]?",
)

RISK = _cue(
    r"risks?(?::| is| that| of)|risky|blockers?|blocked (?:by|on)|caveat|known issue|data loss",
    r"^(?:warning|caution|concern|beware)|breaking change|single point of failure",
    r"риск(?:и|ом|ует|уем|ованно)?|опасн\w+|блокер\w*|угроз\w+",
)
WORRY = _cue(
    r"(?:might|may|could|can) (?:\w+ )?(?:break|fail|crash|lose|leak|corrupt|slip|expire|exceed)",
    r"risks?|dangerous|vulnerab\w+|(?:i'm|we're|i am) (?:worried|concerned|afraid)",
    r"мо(?:жет|гут|жем) (?:не )?(?:сломат|упаст|потерят|утеч|отвалит|сорват|истеч|успет)\w+|боюсь",
)
STEP = _cue(r"(?-i:[A-Z]{1,4}-?\d{1,4}[a-z]?)|(?:step|task|item|phase|шаг|пункт|этап) #?\d+|#\d+")

LINK = re.compile(r"https?://(?!localhost|127\.|example\.)\S")
FACT = _cue(
    r"^(?:fact|note|fyi|context|link|факт|ссылка|важно|заметка)\W*[:,]|<REDACTED",
    r"(?:deadline|budget|owner|port|version|address|contact|root cause) (?:is|was)",
    r"(?:runs?|running|lives?|hosted|located|stored|listens?) (?:on|in|at) \S*[\d/.:]\S+",
    r"дедлайн|бюджет|адрес|(?:лежит|лежат|находится|работает|крутится) (?:в|на) \S*[\d/.:]\S+",
)
FINDING = _cue(r"root cause|the (?:issue|problem|bug|cause) was|причина|<REDACTED")

CHATTER = _cue(r"^(?:let me|now (?:let|i)|i(?:'ll| will| need to| can see| see)|here(?:'s| is))")
CORRECTION = re.compile(
    r"\b(?:actually|after all|instead|correction|scratch that|no,? wait|i meant|my mistake"
    r"|changed? (?:of plans?|our minds?|my mind)|on second thoughts?|switch(?:ed|ing)?"
    r"|relocated|migrated"
    r"|точнее|вернее|на самом деле|поправка|передумали?|вс[её]-таки|вместо|переходим|в итоге)\b",
    re.IGNORECASE,
)
