"""The terms of each search entry, in FTS5 or in a PostgreSQL tsvector.

Terms hold only letters, marks, digits and `_+#`, so quotes around them cannot be broken out of.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from readpaths.search.query import Condition

# A tsvector knows positions up to this, and must stay under 1 MB.
LAST_POSITION = 16_383
VECTOR_BYTES = 800_000


class Terms(NamedTuple):
    entry_id: int
    title: Sequence[str]
    body: Sequence[str]


def store(rows: Sequence[Terms]) -> None:
    if connection.vendor == "sqlite":
        sql = (
            "INSERT OR REPLACE INTO readpaths_searchterms (rowid, title, body) VALUES (%s, %s, %s)"
        )
        values: list[Any] = [
            (row.entry_id, " ".join(row.title), " ".join(row.body)) for row in rows
        ]
    else:
        sql = """INSERT INTO readpaths_searchterms VALUES (%s, %s::tsvector)
                 ON CONFLICT (rowid) DO UPDATE SET terms = excluded.terms"""
        values = [(row.entry_id, _tsvector(row)) for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def forget(entry_ids: Sequence[int]) -> None:
    with connection.cursor() as cursor:
        sql = "DELETE FROM readpaths_searchterms WHERE rowid = %s"
        cursor.executemany(sql, [(entry_id,) for entry_id in entry_ids])


def count(conditions: Sequence[Condition], language: str) -> int:
    return _select("count(*)", conditions, language)[0]


def best(conditions: Sequence[Condition], language: str, offset: int, limit: int) -> list[int]:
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
        titled, rank = "terms @@ %(title)s::tsquery", "ts_rank(terms, %(query)s::tsquery, 1) DESC"
    ids: list[int] = []
    for group in (titled, f"NOT ({titled})"):
        if wanted := offset + limit - len(ids):
            rest = f"AND {group} ORDER BY {rank}, entry.id LIMIT {wanted:d}"
            ids += _select("entry.id", conditions, language, rest)
    return ids[offset:]


def _select(what: str, conditions: Sequence[Condition], language: str, rest: str = "") -> list[int]:
    rowid = "readpaths_searchterms.rowid"
    if connection.vendor == "sqlite":
        query = " AND ".join(map(_fts5, conditions))
        match, title = "readpaths_searchterms MATCH %(query)s", f"title : ({query})"
        # With "=", SQLite would read each entry's long row, and not the small index of languages.
        joined = f"entry.id BETWEEN {rowid} AND {rowid}"
    else:
        query, title = (" & ".join(_tsquery(c, weight) for c in conditions) for weight in ("", "A"))
        match, joined = "terms @@ %(query)s::tsquery", f"entry.id = {rowid}"
    # CROSS JOIN makes SQLite start from the match, not try the match on every entry.
    sql = f"""SELECT {what} FROM readpaths_searchterms CROSS JOIN readpaths_searchentry AS entry
              WHERE {match} AND {joined} AND entry.language = %(language)s {rest}"""
    with connection.cursor() as cursor:
        cursor.execute(sql, {"query": query, "title": title, "language": language})
        return [row[0] for row in cursor.fetchall()]


def _fts5(condition: Condition) -> str:
    phrase = f'"{" ".join(condition.words)}"{"*" * condition.is_prefix}'
    return "({})".format(" OR ".join([phrase, *(f'"{stem}"' for stem in sorted(condition.stems))]))


def _tsquery(condition: Condition, weight: str) -> str:
    def term(text: str, flags: str = "") -> str:
        return f"'{text}':{flags}{weight}".removesuffix(":")

    *first, last = condition.words
    phrase = " <-> ".join([*map(term, first), term(last, "*" * condition.is_prefix)])
    return "({})".format(" | ".join([phrase, *map(term, sorted(condition.stems))]))


def _tsvector(row: Terms) -> str:
    places = defaultdict(list)
    weighted = [*((term, "A") for term in row.title), *((term, "") for term in row.body)]
    for position, (term, weight) in enumerate(weighted, 1):
        if position <= LAST_POSITION or term not in places:
            places[term].append(f"{min(position, LAST_POSITION)}{weight}")
    entries, size = [], 0
    for term, positions in places.items():
        size += len(term.encode()) + 2 * len(positions) + 8
        if size < VECTOR_BYTES:
            entries.append(f"'{term}':{','.join(positions)}")
    return " ".join(entries)
