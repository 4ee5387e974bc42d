"""The terms of each search entry, in FTS5 or in a PostgreSQL tsvector.

Terms hold only letters, marks, digits and `_+#`, so quotes around them cannot be broken out of.

A tsvector keeps too few positions to find a phrase. So PostgreSQL has the terms as text too: the
tsvector finds the entries that have all the words, and the text tells whether they stand in a row.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from readpaths.search.query import Condition

# Two tables of one shape. Readers' queries name only the first, so they can find no draft.
_LIVE_TERMS, DRAFT_TERMS = "readpaths_searchterms", "readpaths_draftterms"
# Ranking reads every match, so more matching drafts than this are listed newest first.
MOST_RANKED = 500
# A tsvector knows positions up to this, and must stay under 1 MB.
LAST_POSITION = 16_383
VECTOR_BYTES = 800_000
# The term of an entry whose tsvector had no room for all. Its text is searched for every query.
_OVERFULL = "_overfull"


class Terms(NamedTuple):
    entry_id: int
    title: Sequence[str]
    body: Sequence[str]


class Scope(NamedTuple):
    """Narrows a search to one kind of item, or to the articles of the live path with a slug."""

    kind: str = ""
    path: str = ""


EVERYTHING = Scope()
# Each plus keeps SQLite from using that column's index in place of the entry's id.
_OF_KIND = {"": "", "path": "AND +entry.path > 0", "article": "AND +entry.article > 0"}
_IN_PATH = """AND +entry.article IN (
    SELECT article_id FROM readpaths_livestep
    WHERE path_id = (SELECT item_id FROM readpaths_livepath WHERE slug = %(path)s)
)"""


def store(rows: Sequence[Terms], table: str = _LIVE_TERMS) -> None:
    if connection.vendor == "sqlite":
        sql = f"INSERT OR REPLACE INTO {table} (rowid, title, body) VALUES (%s, %s, %s)"
        values: list[Any] = [
            (row.entry_id, " ".join(row.title), " ".join(row.body)) for row in rows
        ]
    else:
        sql = f"""INSERT INTO {table} VALUES (%s, %s::tsvector, %s, %s)
                 ON CONFLICT (rowid) DO UPDATE
                 SET terms = excluded.terms, title = excluded.title, words = excluded.words"""
        values = [
            (row.entry_id, _tsvector(row), _text(row.title), _text(row.title) + _text(row.body))
            for row in rows
        ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def forget(entry_ids: Sequence[int], table: str = _LIVE_TERMS) -> None:
    with connection.cursor() as cursor:
        sql = f"DELETE FROM {table} WHERE rowid = %s"
        cursor.executemany(sql, [(entry_id,) for entry_id in entry_ids])


def count(conditions: Sequence[Condition], language: str, scope: Scope = EVERYTHING) -> int:
    return _select("count(*)", conditions, language, scope)[0]


def best(
    conditions: Sequence[Condition],
    language: str,
    offset: int,
    limit: int,
    scope: Scope = EVERYTHING,
) -> list[int]:
    """The ids of the matching entries: first those whose title alone matches.

    Ranking is the slow part, so the others are ranked only when the titles run out.
    """
    if connection.vendor == "sqlite":
        # The plus keeps SQLite from running the match once for each of these ids.
        titled = (
            "+readpaths_searchterms.rowid IN (SELECT rowid FROM readpaths_searchterms(%(title)s))"
        )
        rank = "bm25(readpaths_searchterms, 10, 1)"
    else:
        titled, rank = _all_in("title", conditions), "ts_rank(terms, %(query)s::tsquery, 1) DESC"
    ids: list[int] = []
    for group in (titled, f"NOT ({titled})"):
        if wanted := offset + limit - len(ids):
            rest = f"AND {group} ORDER BY {rank}, entry.id LIMIT {wanted:d}"
            ids += _select("entry.id", conditions, language, scope, rest)
    return ids[offset:]


def matching_drafts(conditions: Sequence[Condition]) -> RawSQL:
    """The ids of all those articles, for `pk__in`."""
    source, match, values = _every_match(DRAFT_TERMS, conditions)
    return RawSQL(*_by_position(f"SELECT rowid FROM {source} WHERE {match}", values))


def newest_drafts(
    conditions: Sequence[Condition], limit: int, among: QuerySet[Any] | None = None
) -> list[int]:
    """The ids of matching articles. It stops at `limit`, however common the words are."""
    return _drafts(conditions, among, "rowid DESC", limit)


def best_drafts(conditions: Sequence[Condition], limit: int, among: QuerySet[Any]) -> list[int]:
    if len(newest_drafts(conditions, MOST_RANKED + 1)) > MOST_RANKED:
        return newest_drafts(conditions, limit, among)
    is_sqlite = connection.vendor == "sqlite"
    rank = f"bm25({DRAFT_TERMS})" if is_sqlite else "ts_rank(terms, %(query)s::tsquery, 1) DESC"
    return _drafts(conditions, among, f"{rank}, rowid DESC", limit)


def _drafts(
    conditions: Sequence[Condition], among: QuerySet[Any] | None, order: str, limit: int
) -> list[int]:
    match, values = _match(DRAFT_TERMS, conditions)
    sql, params = _by_position(f"SELECT rowid FROM {DRAFT_TERMS} WHERE {match}", values)
    if among is not None:
        # Asked of each match in turn: as a join, it would list every match first.
        same = among.filter(pk=RawSQL(f"{DRAFT_TERMS}.rowid", ())).order_by().values("pk")
        try:
            test, test_params = same.query.sql_with_params()
        except EmptyResultSet:
            return []
        sql, params = f"{sql} AND EXISTS ({test})", [*params, *test_params]
    order, order_params = _by_position(order, values)
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} ORDER BY {order} LIMIT {limit:d}", [*params, *order_params])
        return [row[0] for row in cursor.fetchall()]


def _by_position(sql: str, values: dict[str, Any]) -> tuple[str, list[Any]]:
    """Django's own SQL takes no named parameters."""
    named = re.compile(r"%\((\w+)\)s")
    return named.sub("%s", sql), [values[name] for name in named.findall(sql)]


def _match(table: str, conditions: Sequence[Condition]) -> tuple[str, dict[str, Any]]:
    """A test for a row of `table`, and its named parameters."""
    if connection.vendor == "sqlite":
        query = " AND ".join(map(_fts5, conditions))
        return f"{table} MATCH %(query)s", {"query": query, "title": f"title : ({query})"}
    is_sure = _all_in("words", conditions)
    if _has_no_phrase(conditions):
        is_sure = f"(terms @@ %(query)s::tsquery OR {is_sure})"
    match = f"terms @@ (%(query)s::tsquery || '{_OVERFULL}'::tsquery) AND {is_sure}"
    likes = {f"like{index}": _patterns(each) for index, each in enumerate(conditions)}
    return match, {"query": " & ".join(map(_tsquery, conditions)), **likes}


def _every_match(table: str, conditions: Sequence[Condition]) -> tuple[str, str, dict[str, Any]]:
    """What to select from, the test and its parameters, for a query that cannot stop early.

    PostgreSQL keeps a long tsvector out of its row, and to fetch it costs far more than its planner
    thinks. So the index alone decides here: the subquery hides how common the words are, or it
    would scan the table, and overfull entries are found apart, or it would test each match again.
    """
    match, values = _match(table, conditions)
    if connection.vendor == "sqlite":
        return table, match, values
    has_words, in_text = "terms @@ (SELECT %(query)s::tsquery)", _all_in("words", conditions)
    in_a_row = "TRUE" if _has_no_phrase(conditions) else in_text
    source = f"""(
        SELECT * FROM {table} WHERE {has_words} AND {in_a_row} UNION ALL
        SELECT * FROM {table} WHERE terms @@ (SELECT '{_OVERFULL}'::tsquery)
            AND NOT {has_words} AND {in_text}
    ) AS {table}"""
    return source, "TRUE", values


def _has_no_phrase(conditions: Sequence[Condition]) -> bool:
    return all(len(each.words) == 1 for each in conditions)


def _select(
    what: str, conditions: Sequence[Condition], language: str, scope: Scope, rest: str = ""
) -> list[int]:
    source, match, values = _every_match(_LIVE_TERMS, conditions)
    rowid = f"{_LIVE_TERMS}.rowid"
    # With "=", SQLite would read each entry's long row, and not the small index of languages.
    is_sqlite = connection.vendor == "sqlite"
    joined = f"entry.id BETWEEN {rowid} AND {rowid}" if is_sqlite else f"entry.id = {rowid}"
    rest = f"{_OF_KIND[scope.kind]} {_IN_PATH if scope.path else ''} {rest}"
    # CROSS JOIN makes SQLite start from the match, not try the match on every entry.
    sql = f"""SELECT {what} FROM {source} CROSS JOIN readpaths_searchentry AS entry
              WHERE {match} AND {joined} AND entry.language = %(language)s {rest}"""
    with connection.cursor() as cursor:
        cursor.execute(sql, {"language": language, "path": scope.path, **values})
        return [row[0] for row in cursor.fetchall()]


def _fts5(condition: Condition) -> str:
    phrase = f'"{" ".join(condition.words)}"{"*" * condition.is_prefix}'
    return "({})".format(" OR ".join([phrase, *(f'"{stem}"' for stem in sorted(condition.stems))]))


def _tsquery(condition: Condition) -> str:
    words = " & ".join(f"'{word}'" for word in condition.words) + ":*" * condition.is_prefix
    return "({})".format(" | ".join([words, *(f"'{stem}'" for stem in sorted(condition.stems))]))


def _all_in(column: str, conditions: Sequence[Condition]) -> str:
    return " AND ".join(f"{column} LIKE ANY(%(like{index})s)" for index in range(len(conditions)))


def _patterns(condition: Condition) -> list[str]:
    phrase = _text(condition.words)
    texts = [phrase.rstrip() if condition.is_prefix else phrase]
    texts += (_text([stem]) for stem in sorted(condition.stems))
    return [f"%{connection.ops.prep_for_like_query(text)}%" for text in texts]


def _text(terms: Sequence[str]) -> str:
    """A space at each end too, so that no phrase runs on from one such text into the next."""
    return f" {' '.join(terms)} "


def _tsvector(row: Terms) -> str:
    places = defaultdict(list)
    weighted = [*((term, "A") for term in row.title), *((term, "") for term in row.body)]
    for position, (term, weight) in enumerate(weighted, 1):
        if position <= LAST_POSITION or term not in places:
            places[term].append(f"{min(position, LAST_POSITION)}{weight}")
    entries, size = list[str](), 0
    for term, positions in places.items():
        size += len(term.encode()) + 2 * len(positions) + 8
        if size >= VECTOR_BYTES:
            return " ".join([*entries, _OVERFULL])
        entries.append(f"'{term}':{','.join(positions)}")
    return " ".join(entries)
