"""The estimate against real tokenizers. The samples are model-written."""

import base64
import json
import random
from pathlib import Path

import pytest
from chat import log, read, user
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

NOISE = random.Random(0).randbytes(900)
BYTE_PAIRS, MULTILINGUAL = "HuggingFaceTB/SmolLM2-135M-Instruct", "FacebookAI/xlm-roberta-base"
TECHNICAL = {
    "prose": "The committee postponed its decision until the auditors had finished their review. "
    * 9,
    "code": Path(json.decoder.__file__).read_text(encoding="utf-8"),
    "json": json.dumps([{"id": n * 7919, "price": n / 7, "ok": True} for n in range(60)]),
    "log": log("boiler"),
    "long code": Path(json.decoder.__file__).read_text(encoding="utf-8") * 4,
    "base64": base64.b64encode(NOISE).decode(),
    "hex": NOISE.hex(),
    "emoji": "🙂🚀🧪" * 60,
}
SCRIPTS = {
    "Russian": "Резервное копирование выполняется каждую ночь после перезапуска сервера. ",
    "Chinese": "服务器每天夜间重启，因此备份需要提前完成。",
    "Japanese": "サーバーは毎晩再起動するため、バックアップは事前に完了させます。",
    "Korean": "서버는 매일 밤 재시작되므로 백업을 미리 끝내야 합니다. ",
    "Arabic": "يُعاد تشغيل الخادم كل ليلة، لذا يجب إكمال النسخ الاحتياطي مسبقاً. ",
    "Hindi": "सर्वर हर रात फिर से शुरू होता है, इसलिए बैकअप पहले पूरा होना चाहिए। ",
    "Thai": "เซิร์ฟเวอร์รีสตาร์ททุกคืน ดังนั้นต้องสำรองข้อมูลล่วงหน้า ",
    "Greek": "Ο διακομιστής επανεκκινείται κάθε βράδυ. ",
    "German": "Die Datensicherungen müssen rechtzeitig abgeschlossen werden. ",
    "Finnish": "Palvelin käynnistetään uudelleen joka yö, joten varmuuskopio tehdään etukäteen. ",
}


def real_counter(model, needs):
    try:
        path = hf_hub_download(model, "tokenizer.json")
    except OSError as error:
        needs(False, f"the tokenizer of {model}: {error}")
    tokenizer = Tokenizer.from_file(path)
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    return lambda text: len(tokenizer.encode(text).ids)


@pytest.mark.parametrize(
    ("model", "samples", "most"),
    [(BYTE_PAIRS, TECHNICAL, 2), (MULTILINGUAL, {k: v * 10 for k, v in SCRIPTS.items()}, 12)],
)
def test_the_estimate_is_on_the_safe_side(agent, needs, model, samples, most):
    count = real_counter(model, needs)
    for name, text in samples.items():
        window = agent.session(name, tags=False).window([user(text)])
        assert 1 <= window.tokens / count(read(window)) < most, name
