"""The words, in English and Russian, by which a speaker corrects what was said before."""

import re

CORRECTION = re.compile(
    r"\b(?:actually|after all|instead|correction|scratch that|no,? wait|i meant|my mistake"
    r"|changed? (?:of plans?|our minds?|my mind)|on second thoughts?|switch(?:ed|ing)?"
    r"|relocated|migrated"
    r"|точнее|вернее|на самом деле|поправка|передумали?|вс[её]-таки|вместо|переходим|в итоге)\b",
    re.IGNORECASE,
)
