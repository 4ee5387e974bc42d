from articles.models import Article, Image
from readpaths.management.backups.archive import Manifest
from readpaths.models import Path

COUNTED = {
    "path": Path._meta.db_table,
    "article": Article._meta.db_table,
    "image": Image._meta.db_table,
    "user": "auth_user",
}


def summary(manifest: Manifest) -> str:
    """Enough to notice that it is the wrong site, or an empty one."""
    counts = {noun: manifest.rows.get(table, 0) for noun, table in COUNTED.items()}
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
