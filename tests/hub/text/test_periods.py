from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from hub.text.periods import period_in

ZONE = ZoneInfo("Pacific/Auckland")
NOW = datetime(2026, 9, 29, 7, 30, tzinfo=ZONE)  # A Tuesday, just after the clocks changed.


@pytest.mark.parametrize(
    ("query", "first", "after"),
    [
        ("What broke yesterday?", "2026-09-28", "2026-09-29"),
        ("что было позавчера", "2026-09-27", "2026-09-28"),
        ("the outage last week", "2026-09-21", "2026-09-28"),
        ("three days ago", "2026-09-26", "2026-09-27"),
        ("what I sent on Friday", "2026-09-25", "2026-09-26"),
        ("the invoice in May", "2026-05-01", "2026-06-01"),
        ("what did we buy in may?", "2026-05-01", "2026-06-01"),
        ("my trip in December", "2025-12-01", "2026-01-01"),
        ("on 13 March 2025", "2025-03-13", "2025-03-14"),
        ("我昨天说了什么？", "2026-09-28", "2026-09-29"),
        ("先週の会議", "2026-09-21", "2026-09-28"),
        ("¿Qué compré hace 3 días?", "2026-09-26", "2026-09-27"),
        ("Was war vorgestern los?", "2026-09-27", "2026-09-28"),
        ("la panne de la semaine dernière", "2026-09-21", "2026-09-28"),
        ("a fatura de março", "2026-03-01", "2026-04-01"),
        ("어제 뭐 했지?", "2026-09-28", "2026-09-29"),
        ("during 2024", "2024-01-01", "2025-01-01"),
    ],
)
def test_a_period_has_the_days_of_the_users_zone(query, first, after):
    period = period_in(query, NOW)
    ends = [datetime.fromisoformat(day).replace(tzinfo=ZONE).timestamp() for day in (first, after)]
    assert [period.start, period.end] == ends


@pytest.mark.parametrize(
    "query",
    [
        "node 3 may have crashed",
        "logging in may take a while",
        "a buffer of 2000 bytes",
        "a key of 2048 bits",
        "version 1.12 may drop it",
        "on 31 February",
        "hier ist der Fehler",
    ],
)
def test_a_number_or_a_verb_is_no_date(query):
    assert period_in(query, NOW) is None
