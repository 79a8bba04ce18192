"""The OpenAPI document, made from the operations."""

import re
from importlib.metadata import version
from typing import Any

from pydantic.json_schema import models_json_schema

from hub.operations import OPERATIONS
from hub.operations.operation import Operation
from hub.text.validation import Scoped

_SCHEMAS = "#/components/schemas/{model}"
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
        }
    },
}


def document() -> dict[str, Any]:
    results, shared = models_json_schema(
        [(operation.result, "serialization") for operation in OPERATIONS.values()],
        ref_template=_SCHEMAS,
    )
    for operation in OPERATIONS.values():
        shared["$defs"] |= operation.request.model_json_schema().get("$defs", {})
    healthy = {"200": _content("The hub is ready.", {"type": "object"})}
    paths: dict[str, Any] = {
        "/healthz": {"get": {"operationId": "health", "security": [], "responses": healthy}}
    }
    for operation in OPERATIONS.values():
        described = _described(operation, results[operation.result, "serialization"])
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Crystal Hub", "version": version("crystal-hub")},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": shared["$defs"] | {"Error": _ERROR},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation[Any, Any], result: dict[str, Any]) -> dict[str, Any]:
    schema = operation.request.model_json_schema(ref_template=_SCHEMAS)
    in_path = re.findall(r"{(\w+)}", operation.path)
    fields = {name: field for name, field in schema["properties"].items() if name not in in_path}
    if operation.is_scoped:
        fields |= Scoped.model_json_schema()["properties"]
    required = [name for name in schema.get("required", []) if name in fields]
    text = {"type": "string", "minLength": 1}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": text} for name in in_path
    ]
    described = {
        "operationId": operation.name,
        "summary": operation.description,
        "description": f"For {operation.access.value}.",
        "parameters": parameters,
        "responses": {
            "200": _content("The result.", result),
            "default": _content("A refusal.", {"$ref": "#/components/schemas/Error"}),
        },
    }
    if operation.raw_body:
        rows = {"schema": fields.pop(operation.raw_body)}
        described["requestBody"] = {"required": True, "content": {"text/plain": rows}}
    if operation.method == "GET" or operation.raw_body:
        parameters += (
            {"name": name, "in": "query", "required": name in required, "schema": field}
            for name, field in fields.items()
        )
    elif fields:
        body = {"type": "object", "properties": fields, "required": required}
        described["requestBody"] = _content("The request.", body) | {"required": bool(required)}
    return described


def _content(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
