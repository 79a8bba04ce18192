import pytest

from agent_sdk import BadRequest
from hub.text.dates import moment


@pytest.mark.parametrize(
    "text", ["2025-03-13", "2025/3/13", "20250313", "13.03.2025", "3/13/2025", "13 march 2025"]
)
def test_a_date_in_any_usual_spelling(text):
    assert moment(text).isoformat() == "2025-03-13T00:00:00+00:00"


def test_a_zone_is_kept():
    assert moment("2025-03-01t09:30+02:00").isoformat() == "2025-03-01T09:30:00+02:00"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/4/2025", "day or its month first"),
        ("13 March", "Write a time"),
        ("soon", "Write a time"),
        ("2025-03-01 10:00 UTC+2", "Write"),
        ("2025-03-01 10:00 pm PST", "Write"),
    ],
)
def test_a_doubtful_date_is_not_guessed(text, cause):
    with pytest.raises(BadRequest, match=cause):
        moment(text)
