"""Translates a store's query from SQLite's dialect to PostgreSQL's, and confines it to one vault.

sqlglot does most of it. The steps here add what it cannot know: which tables have the column
`vault_id`, and where SQLite is more lenient than the standard. Every distinct query is translated
once. A query that needs more than these steps is better rewritten in standard SQL.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlglot
from sqlglot import exp

VAULT = "vault_id"

_PLACE = re.compile(r"\?(\d*)")
_WIDE_TYPES = {"INT": "bigint", "FLOAT": "double"}


@dataclass(frozen=True)
class Table:
    """What the catalogue says of a table. No list has the column `vault_id`."""

    columns: list[str]
    key: list[str]
    numbered_by: str | None
    """The column in which it gives each new row the next number of its vault."""


@dataclass(frozen=True)
class Translation:
    """A query for PostgreSQL. Its first parameter is always the vault."""

    sql: str
    sources: list[int] = field(default_factory=list)
    """For each further parameter, which of the store's values it takes."""
    lists: frozenset[int] = frozenset()
    """The parameters, counted as in `sources`, that turn from JSON into an array."""


def translate(sql: str, tables: Mapping[str, Table]) -> Translation:
    tree: Any = sqlglot.parse_one(_with_named_places(sql), "sqlite")
    for step in (_strict_truth, _json, _strict_syntax, _same_plan):
        for node in reversed(list(tree.walk())):
            step(node)
    for table in list(tree.find_all(exp.Table)):
        _confine(table, tables)
    # Each use gets a parameter of its own, since PostgreSQL gives a parameter only one type.
    sources, lists = [], set()
    for n, place in enumerate(list(tree.find_all(exp.Placeholder))):
        sources.append(int(place.name[1:]) - 1)
        lists |= {n} if place.meta.get("is_list") else set()
        place.replace(exp.Parameter(this=exp.Literal.number(n + 2)))
    return Translation(tree.sql("postgres", identify=True), sources, frozenset(lists))


def _with_named_places(sql: str) -> str:
    """As in SQLite, a bare `?` takes the value after the highest that has been taken so far."""
    highest = 0

    def named(place: re.Match[str]) -> str:
        nonlocal highest
        number = int(place[1] or highest + 1)
        highest = max(highest, number)
        return f":p{number}"

    return _PLACE.sub(named, sql)


def _strict_truth(node: Any) -> None:
    """In SQLite any number is a condition, and any condition is 0 or 1."""
    if isinstance(node, exp.Paren) or node.parent is None:
        return
    outer = node
    while isinstance(outer.parent, exp.Paren):
        outer = outer.parent
    place, role = outer.parent, outer.arg_key
    if isinstance(place, exp.Update | exp.OnConflict) and role == "expressions":
        return  # An assignment only looks like a comparison.
    is_a_branch = isinstance(place, exp.If) and role == "this"
    is_tested = (
        isinstance(place, exp.Where | exp.Having | exp.Connector | exp.Not)
        or (isinstance(place, exp.Join) and role == "on")
        or (is_a_branch and not (isinstance(place.parent, exp.Case) and place.parent.this))
    )
    is_a_condition = isinstance(node, exp.Predicate | exp.Connector | exp.Not)
    if is_tested and not is_a_condition:
        _rewrite(node, "((:a) <> 0)", a=node)
    elif is_a_condition and not is_tested:
        _rewrite(node, "CAST(:a AS int)", a=node)


def _json(node: Any) -> None:
    """JSON is stored as text, and a list that is given as JSON becomes an array."""
    if isinstance(node, exp.JSONExtractScalar):
        path = node.expression.expressions[1:]
        if path:
            _rewrite(node, "(as_json(:a) ->> :b)", a=node.this, b=exp.convert(path[0].this))
        else:
            _rewrite(node, "as_json(:a)", a=node.this)
    elif isinstance(node, exp.Anonymous) and node.name == "json_each":
        if isinstance(given := node.expressions[0], exp.Placeholder):
            given.meta["is_list"] = True
            node.set("this", "elements")
        else:
            _rewrite(node, "jsonb_each(as_json(:a))", a=given)
    elif isinstance(node, exp.In) and (query := node.args.get("query")):
        source = query.this.args.get("from_")
        if source and source.this.this.name == "elements" and not query.this.args.get("joins"):
            _rewrite(node, ":a = ANY(:b)", a=node.this, b=source.this.this.expressions[0])


def _strict_syntax(node: Any) -> None:
    match node:
        case exp.Join() if not node.side:
            node.set("kind", None if node.args.get("on") or node.args.get("using") else "CROSS")
        case exp.Subquery() if isinstance(node.parent, exp.From | exp.Join):
            node.set("alias", node.args.get("alias") or exp.TableAlias(this=exp.to_identifier("q")))
        case exp.Subquery() if not isinstance(node.parent, exp.In):
            node.this.limit(1, copy=False)  # As a value, a query is its first row.
        case exp.Limit() if isinstance(node.expression, exp.Placeholder):
            _rewrite(node.expression, "nullif(:a, -1)", a=node.expression)
        case exp.Ordered() if isinstance(node.this, exp.Column):
            # No store sorts by a column that may be NULL, and only this order is in the indexes.
            node.set("nulls_first", bool(node.args.get("desc")))
        case exp.Is() if isinstance(node.this, exp.Placeholder):
            _rewrite(node.this, "CAST(:a AS text)", a=node.this)
        case exp.EQ() if isinstance(node.expression, exp.Collate):
            _rewrite(node, "lower(:a) = lower(:b)", a=node.this, b=node.expression.this)
        case exp.Cast() if node.to.this.name in _WIDE_TYPES and node.this.key != "paren":
            is_a_condition = isinstance(node.this, exp.Predicate | exp.Connector | exp.Not)
            if not is_a_condition:
                node.set("to", exp.DataType.build(_WIDE_TYPES[node.to.this.name]))
        case exp.BitwiseLeftShift():
            _rewrite(node.this, "CAST(:a AS bigint)", a=node.this)
        case exp.TimeToStr():
            _rewrite(node, "extract(epoch FROM statement_timestamp())")


def _same_plan(node: Any) -> None:
    """The queries are written to follow indexes in SQLite's way. This keeps the planner to it."""
    match node:
        case exp.Table():
            node.set("indexed", None)
        case exp.Exists():
            node.this.offset(0, copy=False)  # It stays a test of each row, and becomes no join.
        case exp.In() if (query := node.args.get("query")) and query.this.args.get("limit"):
            # With a LIMIT, even of -1, a query gives a few values that are looked up in an index.
            _rewrite(node, ":a = ANY(:b)", a=node.this, b=exp.Array(expressions=[query.this]))
        case exp.Pos() if isinstance(test := node.parent, exp.EQ):
            # `+column = value` is only a filter. So written, it is expected to let most rows pass.
            node.replace(node.this)
            _rewrite(test, "CAST(:a AS int) <> 0", a=test)
        case exp.Pos():
            _rewrite(node, "(:a + 0)", a=node.this)


def _confine(node: exp.Table, tables: Mapping[str, Table]) -> None:
    """Has the query read and write only the vault's own rows of that table."""
    if isinstance(node.this, exp.Anonymous) and node.this.name in tables:  # A search by keywords.
        node.this.set("expressions", [_vault(), *node.this.expressions])
    elif table := tables.get(node.name):
        owner = node.parent.parent if isinstance(node.parent, exp.Schema) else node.parent
        if isinstance(owner, exp.Insert):
            _confine_insert(owner, table)
        elif isinstance(owner, exp.Update | exp.Delete):
            owner.where(exp.column(VAULT, node.name).eq(_vault()), copy=False)
        else:
            own = exp.select(*map(exp.column, table.columns)).from_(exp.table_(node.name))
            node.replace(own.where(exp.column(VAULT).eq(_vault())).subquery(node.alias_or_name))


def _confine_insert(insert: exp.Insert, table: Table) -> None:
    rows = insert.expression
    if isinstance(insert.this, exp.Schema):
        insert.this.set("expressions", [exp.to_identifier(VAULT), *insert.this.expressions])
    for row in rows.expressions if isinstance(rows, exp.Values) else [rows]:
        row.set("expressions", [_vault(), *row.expressions])
    if conflict := insert.args.get("conflict"):
        conflict.set("conflict_keys", [exp.column(VAULT), *conflict.args["conflict_keys"]])
    elif alternative := str(insert.args.get("alternative") or "").upper():
        new = (exp.column(name).eq(exp.column(name, "excluded")) for name in table.columns)
        keys = list(map(exp.column, [VAULT, *table.key]))
        replace = exp.OnConflict(
            action=exp.var("DO UPDATE"), conflict_keys=keys, expressions=[*new]
        )
        ignore = exp.OnConflict(action=exp.var("DO NOTHING"))
        insert.set("conflict", replace if alternative == "REPLACE" else ignore)
        insert.set("alternative", None)
    if table.numbered_by:
        insert.returning(exp.Returning(expressions=[exp.column(table.numbered_by)]), copy=False)


def _vault() -> exp.Parameter:
    return exp.Parameter(this=exp.Literal.number(1))


def _rewrite(node: Any, pattern: str, **parts: Any) -> None:
    """Replaces a node with SQL for PostgreSQL, in which `:a` and `:b` stand for those parts."""
    new = sqlglot.parse_one(pattern, "postgres")
    places = list(new.find_all(exp.Placeholder))
    node.replace(new)
    for place in places:
        place.replace(parts[place.name])
