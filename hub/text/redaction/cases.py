"""The cases of `memo --self-test`. They are model-written, and their secrets are put together."""

from collections.abc import Iterator

from hub.text.redaction import redact

_WORD = "hunter" + "2!x"
_CODE = "q7Zp" * 9
_HEX = "9f86d081" * 5
_DASHES = "-" * 5
_PEM = "\n".join(
    [f"{_DASHES}BEGIN PRIVATE KEY{_DASHES}", *[_CODE] * 300, f"{_DASHES}END PRIVATE KEY{_DASHES}"]
)

SECRETS = (
    ("The password is {}.", _WORD),
    ("my password for the staging db is {}, keep it safe", _WORD),
    ("The wifi password is {}.", "swordfish"),
    ("Log in with password {} please", _WORD),
    ("I changed the password to {} today", _WORD),
    ("The password was changed to {}", _WORD),
    ("Use {} as the password", _WORD),
    ("username and password: admin {}", _WORD),
    ("Password:\n{}\nThanks", _WORD),
    ("password: {}", "correct horse battery staple"),
    ("пароль у админа теперь {}", _WORD),
    ("- name: DB_PASSWORD\n  value: {}", _WORD),
    ("api_keys:\n  - {}", _CODE),
    ("define('DB_PASSWORD', '{}');", _WORD),
    ('password: str = "{}"', _WORD),
    ("| password | {} |", _WORD),
    ("mysql -u root -p{} app", "letmein"),
    ("The API key is {}", _HEX),
    ("Use the token {} for now", _CODE),
    ("Пароль от базы: {}", _WORD),
    ("мой пароль — {}, никому не говори", _WORD),
    ("Токен бота: {}", _CODE),
    ("ключ API: {}", _CODE),
    ("DB_PASSWORD={}", "letmein"),
    ("DB_PASSWORD={}", "Summer" + "(2024)"),
    ("DB_PASSWORD={}", "correct.horse" + ".battery"),
    ("AWS_SECRET_ACCESS_KEY={}", f"/Jalr9/{_CODE}"),
    ("postgres://app:{}@db/x,bob@mail.example", _WORD),
    ("export AWS_SECRET_ACCESS_KEY='{}'", _CODE),
    ('{{"user": "app", "password": "{}"}}', "two words"),
    ('{{\\"api_key\\": \\"{}\\"}}', _CODE),
    ("db:\n  password: {}\n  port: 5432", "letmein"),
    ("client_secret: |\n  {}\nport: 1", _CODE),
    ("Authorization: Bearer {}", _CODE),
    ("X-Api-Key: {}", _CODE),
    ("mysql --password {} app", "letmein"),
    ("GET /feed?access_token={}&page=2", _CODE),
    ("postgres://app:{}@db.example/app", "p@ss/w0rd"),
    ("redis://:{}@cache.example:6379", _WORD),
    ("It printed {} twice", "sk-" + _CODE),
    ("Take {}. It is new.", f"sk-{_CODE}.{_CODE[::-1]}"),
    ("({})", "ghp_" + _CODE),
    ("id {}", "AKIA" + "Q7ZP" * 4),
    ("cookie was {}", ".".join(["eyJ" + _CODE, "eyJ" + _CODE, _CODE])),
    ("Here:\n{}\nThanks", _PEM),
)
HARMLESS = (
    "the token limit is 4096",
    "max_token: 4096, token_count=12",
    f"Fixed the token refresh in commit {_HEX}",
    "The request id is 123e4567-e89b-12d3-a456-426614174000",
    "The password is wrong, and the token is expired.",
    "The password is case-sensitive, and the token is base64-encoded.",
    "The password is stored in the vault",
    "def login(password: str, token: str | None = None):",
    'token = os.environ["TOKEN"]',
    'TOKEN=os.environ["TOKEN"]',
    "password: ${DB_PASSWORD}",
    "See http://localhost:8080/users/@me",
    "Пароль нужно сменить, лимит токенов 4096",
    "The key point is that all tests pass: 120 of 120",
)


def failures() -> Iterator[str]:
    for sentence, secret in SECRETS:
        before, _, after = sentence.format("\0").partition("\0")
        got = redact(sentence.format(secret))
        mark = got.removeprefix(before).removesuffix(after)
        if not (mark.startswith("<REDACTED: ") and mark.find(">") == len(mark) - 1):
            yield f"{sentence.format('…')!r} became {got[:200]!r}"
    yield from (f"{text!r} became {redact(text)!r}" for text in HARMLESS if redact(text) != text)
