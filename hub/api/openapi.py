"""The OpenAPI document, made from the operations."""

import re
from importlib.metadata import version
from typing import Any

from pydantic.json_schema import models_json_schema

from hub.api.other_routes import JSON, ROUTES, Route
from hub.operations import OPERATIONS
from hub.operations.operation import Operation
from hub.text.validation import Scoped

_SCHEMAS = "#/components/schemas/{model}"
_TEXT = {"type": "string", "minLength": 1}
_REFUSAL = {
    "description": "A refusal.",
    "content": {JSON: {"schema": {"$ref": "#/components/schemas/Error"}}},
}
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
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method] = _outlined(route)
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
    parameters = _in_path(operation.path)
    described = {
        "operationId": operation.name,
        "summary": operation.description,
        "description": f"For {operation.access.value}.",
        "parameters": parameters,
        "responses": {"200": _content("The result.", result), "default": _REFUSAL},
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


def _outlined(route: Route) -> dict[str, Any]:
    def media(*types: str) -> dict[str, Any]:
        return {
            kind: {"schema": {"type": "object" if kind == JSON else "string"}} for kind in types
        }

    query = [{"name": name, "in": "query", "schema": _TEXT} for name in route.query]
    result = {"description": "The result.", "content": media(*route.gives)}
    body = {"requestBody": {"required": True, "content": media(route.takes)}} if route.takes else {}
    return body | {
        "operationId": route.name,
        "summary": route.summary,
        "parameters": _in_path(route.path) + query,
        "responses": {"200": result, "default": _REFUSAL},
    }


def _in_path(path: str) -> list[dict[str, Any]]:
    names = re.findall(r"{(\w+)}", path)
    return [{"name": name, "in": "path", "required": True, "schema": _TEXT} for name in names]


def _content(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
