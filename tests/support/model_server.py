"""A scripted model on loopback, which refuses what real providers refuse."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from chat import assert_no_note_is_misplaced, assert_valid, read

PATHS = {
    "/v1/messages": "anthropic",
    "/v1/chat/completions": "openai",
    "/v1/responses": "responses",
}


def tokens(value):
    return len(json.dumps(value, ensure_ascii=False)) // 5


def bare(value):
    """Without what may change under signed thinking: cache markers, and thinking itself."""
    if isinstance(value, list):
        return [bare(v) for v in value if not (isinstance(v, dict) and v.get("type") == "thinking")]
    if isinstance(value, dict):
        if isinstance(value.get("content"), str):
            value = value | {"content": [{"type": "text", "text": value["content"]}]}
        return {k: bare(v) for k, v in value.items() if k != "cache_control" and v is not None}
    return value


def signature(request, count, thought):
    seen = [request.get("system"), request.get("tools"), request["messages"][:count], thought]
    return hashlib.sha256(json.dumps(bare(seen), sort_keys=True).encode()).hexdigest()


def pieces(text):
    return [text[n : n + 7] for n in range(0, len(text), 7)]


class Model(ThreadingHTTPServer):
    """`script` gives, for a request, text or a dict of `text`, `thinking`, `call` or `status`.

    Its `spoil` changes the body and the events, as a server that is only nearly compatible would.
    """

    def __init__(self, limit=10**9):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.limit = f"http://127.0.0.1:{self.server_port}", limit
        self.reset()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def reset(self):
        self.requests, self.headers, self.refusals = [], [], []
        self.script = lambda request: "Done."
        self.pages = {"/v1/models": {"data": [{"id": "scripted"}]}}
        self.before_the_end = lambda: None

    def says(self, *replies):
        queue = list(replies)
        self.script = lambda request: queue.pop(0)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that stopped waiting is no fault here."""

    def check(self, request, format):
        if format == "responses":
            assert "previous_response_id" not in request, "this server stores nothing"
            assert tokens(request) <= self.limit, f"{tokens(request)} tokens are too many"
            assert_valid(request["input"], format)
            return
        messages = request["messages"]
        assert_valid(messages, format)
        assert_no_note_is_misplaced(messages)
        assert messages[-1]["role"] != "assistant", "the last message is the assistant's"
        used = tokens(request) + request.get("max_tokens", 0)
        assert used <= self.limit, f"{used} tokens are too many"
        assert json.dumps(request).count('"cache_control"') <= 4, "too many cache markers"
        for n, message in enumerate(messages if format == "anthropic" else []):
            for block in message["content"] if isinstance(message["content"], list) else []:
                if block["type"] == "thinking":
                    expected = signature(request, n, block["thinking"])
                    assert block["signature"] == expected, "thinking on a changed prefix"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        page = self.server.pages.get(self.path)
        self.send(*((200, page) if page else (404, {})))

    def do_POST(self):
        request, model = (
            json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
            self.server,
        )
        format = PATHS.get(self.path.partition("?")[0])
        if not format:
            page = model.pages.get(self.path)
            return self.send(*((200, page) if page else (404, {})))
        model.requests.append(request)
        model.headers.append({name.lower(): value for name, value in self.headers.items()})
        try:
            model.check(request, format)
        except (AssertionError, ValueError) as error:
            model.refusals.append(
                f"{error!r} in {read(request.get('messages', request.get('input'))[-1])[:200]}"
            )
            return self.send(400, {"error": {"message": model.refusals[-1]}})
        reply = model.script(request)
        reply = {"text": reply} if isinstance(reply, str) else reply
        if "status" in reply:
            return self.send(
                reply["status"], {"error": {"message": reply.get("message", "Slow down")}}
            )
        reply["id"] = f"call{len(model.requests)}"
        made = {"anthropic": anthropic, "openai": openai, "responses": responses}[format]
        body, events = reply.get("spoil", lambda *both: both)(*made(request, reply))
        if not request.get("stream"):
            return self.send(200, body)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for n, event in enumerate(events[: reply.get("cut")]):
            if n == len(events) - 3:
                model.before_the_end()
            name = f"event: {event['type']}\n" if format != "openai" else ""
            self.wfile.write(
                f"{name}data: {event if event == '[DONE]' else json.dumps(event)}\n\n".encode()
            )
        return None

    def send(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def openai(request, reply):
    message = {"role": "assistant", "content": reply.get("text")}
    deltas = [
        {"role": "assistant"},
        *({"content": piece} for piece in pieces(reply.get("text", ""))),
    ]
    if call := reply.get("call"):
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message["tool_calls"] = [
            made := {"id": reply["id"], "type": "function", "function": function}
        ]
        deltas.append(
            {"tool_calls": [made | {"index": 0, "function": function | {"arguments": ""}}]}
        )
        deltas += (
            {"tool_calls": [{"index": 0, "function": {"arguments": piece}}]}
            for piece in pieces(function["arguments"])
        )
    usage = {
        "prompt_tokens": tokens(request),
        "completion_tokens": 9,
        "total_tokens": tokens(request) + 9,
    }
    about = {"id": reply["id"], "created": 1, "model": request["model"], "novelty": 1}
    end = {"index": 0, "finish_reason": "tool_calls" if call else "stop"}
    choices = [*({"index": 0, "delta": delta} for delta in deltas), end | {"delta": {}}]
    chunks = [*({"choices": [choice]} for choice in choices), {"choices": [], "usage": usage}]
    body = about | {
        "object": "chat.completion",
        "choices": [end | {"message": message}],
        "usage": usage,
    }
    return body, [
        *(about | {"object": "chat.completion.chunk"} | chunk for chunk in chunks),
        "[DONE]",
    ]


def anthropic(request, reply):
    parts = []
    if thought := reply.get("thinking"):
        signed = {"signature": signature(request, len(request["messages"]), thought)}
        deltas = [
            {"type": "thinking_delta", "thinking": thought},
            {"type": "signature_delta", **signed},
        ]
        block = {"type": "thinking", "thinking": thought, **signed}
        parts.append((block, {"thinking": "", "signature": ""}, deltas))
    if text := reply.get("text"):
        deltas = [{"type": "text_delta", "text": piece} for piece in pieces(text)]
        parts.append(({"type": "text", "text": text}, {"text": ""}, deltas))
    if call := reply.get("call"):
        deltas = [
            {"type": "input_json_delta", "partial_json": p} for p in pieces(json.dumps(call[1]))
        ]
        block = {"type": "tool_use", "id": reply["id"], "name": call[0], "input": call[1]}
        parts.append((block, {"input": {}}, deltas))
    start = {"id": reply["id"], "type": "message", "role": "assistant", "model": request["model"]}
    start |= {
        "content": [],
        "usage": {"input_tokens": tokens(request), "output_tokens": 1},
        "novelty": 1,
    }
    end = {"stop_reason": "tool_use" if call else "end_turn", "stop_sequence": None}
    events = [{"type": "message_start", "message": start}, {"type": "ping"}]
    for n, (block, blank, deltas) in enumerate(parts):
        events.append({"type": "content_block_start", "index": n, "content_block": block | blank})
        events += ({"type": "content_block_delta", "index": n, "delta": delta} for delta in deltas)
        events.append({"type": "content_block_stop", "index": n})
    events += [
        {"type": "message_delta", "delta": end, "usage": {"output_tokens": 9}},
        {"type": "message_stop"},
    ]
    usage = start["usage"] | {"output_tokens": 9}
    return start | end | {"content": [block for block, *_ in parts], "usage": usage}, events


def responses(request, reply):
    id, items = reply["id"], []
    if reply.get("thinking"):
        items.append(
            {"type": "reasoning", "id": f"rs_{id}", "summary": [], "encrypted_content": id * 40}
        )
    if text := reply.get("text"):
        part = {"type": "output_text", "text": text, "annotations": []}
        items.append({"type": "message", "id": f"msg_{id}", "role": "assistant", "content": [part]})
    if call := reply.get("call"):
        named = {"call_id": id, "name": call[0], "arguments": json.dumps(call[1])}
        items.append({"type": "function_call", "id": f"fc_{id}", **named})
    items = [item | {"status": "completed"} for item in items]
    about = {"id": f"resp_{id}", "object": "response", "created_at": 1, "model": request["model"]}
    about |= {"instructions": request.get("instructions"), "error": None, "tools": []}
    about |= {"parallel_tool_calls": True, "tool_choice": "auto"}
    usage = {
        "input_tokens": tokens(request),
        "output_tokens": 9,
        "total_tokens": tokens(request) + 9,
    }
    usage |= {"input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0}}
    usage |= {"output_tokens_details": {"reasoning_tokens": 0}}
    body = about | {"status": "completed", "output": items, "usage": usage}
    events = [("created", {"response": about | {"status": "in_progress", "output": []}})]
    for n, item in enumerate(items):
        place = {"item_id": item["id"], "output_index": n}
        blank = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(
            item["type"], {}
        )
        events.append(("output_item.added", {"output_index": n, "item": item | blank}))
        if item["type"] == "message":
            place |= {"content_index": 0, "logprobs": []}
            events.append(("content_part.added", place | {"part": part | {"text": ""}}))
            events += (("output_text.delta", place | {"delta": p}) for p in pieces(text))
            events.append(("output_text.done", place | {"text": text}))
            events.append(("content_part.done", place | {"part": part}))
        elif item["type"] == "function_call":
            events.append(("function_call_arguments.delta", place | {"delta": item["arguments"]}))
        events.append(("output_item.done", {"output_index": n, "item": item}))
    events.append(("completed", {"response": body}))
    numbered = enumerate(events)
    return body, [
        {"type": f"response.{e}", "sequence_number": n} | data for n, (e, data) in numbered
    ]
