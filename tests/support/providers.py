"""A loopback stand-in for the embedding providers, which refuses what each of them refuses."""

import json
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import numpy as np
from processes import LocalHub

KEY = "-".join(["not", "a", "real", "key"])
POISON = "unembeddable"


class Refused(Exception):
    pass


def require(condition, message, status=400):
    if not condition:
        raise Refused(status, message)


def tokens(text):
    return len(text) // 4 + 1


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.batches, self.refusals, self.faults = [], [], []
        self.open, self.holding = threading.Event(), threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that stopped waiting is no fault here."""

    def embed(self, texts, model, purpose=None):
        """Texts that share words get similar vectors, in a space that is the model's own."""
        require(all(texts), "empty text")
        require(not any(POISON in text for text in texts), "content filter")
        self.batches.append((purpose, texts))
        vectors = np.zeros((len(texts), 64 + len(model)))
        for vector, text in zip(vectors, texts, strict=True):
            for word in re.findall(r"\w+", text.lower()) or [""]:
                seed = zlib.crc32(f"{model} {word}".encode())
                vector += np.random.default_rng(seed).standard_normal(len(vector))
        return vectors.tolist()

    def answer(self, path, body, authorization):
        if path == "/token":
            return {"access_token": KEY, "expires_in": 3600}
        if not self.open.is_set():
            self.holding.set()
        self.open.wait()
        if self.faults:
            raise Refused(self.faults.pop(), "try later")
        body = json.loads(body)
        if path == "/api/embed":
            return {"embeddings": self.embed(body["input"], body["model"])}
        if path.endswith("/invoke"):
            require(authorization.startswith("AWS4-HMAC-SHA256"), "unsigned", 403)
            return self.bedrock(unquote(path.split("/")[2]), body)
        require(authorization == f"Bearer {KEY}", f"wrong key: {authorization}", 401)
        return self.openai(body) if path == "/v1/embeddings" else self.vertex(path, body)

    def openai(self, body):
        sizes = list(map(tokens, body["input"]))
        require(len(sizes) <= 2048 and max(sizes) <= 8192 and sum(sizes) <= 300_000, "too much")
        rows = enumerate(self.embed(body["input"], body["model"]))
        return {"data": [{"index": n, "embedding": vector} for n, vector in rows][::-1]}

    def vertex(self, path, body):
        place = "/v1/projects/lab/locations/us-central1/publishers/google/models/"
        require(path.startswith(place) and path.endswith(":predict"), "no such model", 404)
        texts = [instance["content"] for instance in body["instances"]]
        require(len(texts) <= (1 if "gemini" in path else 250), "too many texts")
        require(sum(map(tokens, texts)) <= 20_000, "too many tokens")
        vectors = self.embed(texts, path[len(place) :], body["instances"][0]["task_type"])
        return {"predictions": [{"embeddings": {"values": vector}} for vector in vectors]}

    def bedrock(self, model, body):
        if "titan" in model:
            require(isinstance(body["inputText"], str), "one text a call")
            return {"embedding": self.embed([body["inputText"]], model)[0]}
        texts = body["texts"]
        require(len(texts) <= 96 and max(map(len, texts)) <= 2048, "too much")
        return {"embeddings": self.embed(texts, model, body["input_type"])}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, reply = (
                200,
                self.server.answer(self.path, body, self.headers["Authorization"] or ""),
            )
        except Refused as refused:
            status, message = refused.args
            reply = {"message": message}
            self.server.refusals.append(status)
        data = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def remote(folder, provider, kind="openai", model="small", environment=(), **settings):
    endpoint = provider.url + "/v1" * (kind == "openai")
    settings = {"embedding_endpoint": endpoint, "embedding_api_key": KEY, **settings}
    named = {f"CRYSTAL_HUB_{name.upper()}": str(value) for name, value in settings.items()}
    flags = f"--embedder={kind}", f"--embedding-model={model}"
    return LocalHub(folder / "data", *flags, environment={**dict(environment), **named})
