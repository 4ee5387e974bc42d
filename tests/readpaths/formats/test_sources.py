import io
import zipfile

import pytest

from readpaths.formats import sources
from readpaths.formats.files import Unreadable

FILES = {"a.md": b"A", "docs/cafe\u0301.md": b"B", ".git/config": b"", "docs/.DS_Store": b""}
FILES |= {".gitbook/assets/hive.png": b"C", ".gitbook/assets/.env": b"", ".gitbook/vars": b""}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_folder_and_its_zip_hold_the_same_files(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    packed = zipped({f"book/{name}": data for name, data in FILES.items()} | {"__MACOSX/a": b""})
    flat = sources.from_bytes("book.zip", zipped({"a.md": b"A", "b.md": b"B"}))
    assert flat.names == ("a.md", "b.md")
    for source in (sources.from_disk(tmp_path), sources.from_bytes("book.zip", packed)):
        assert {name: source.read(name) for name in source.names} == {
            "a.md": b"A",
            "docs/café.md": b"B",
        }
        assert source.read(".git/config") is None
        assert source.read(".gitbook/assets/hive.png") == b"C"
        assert source.read(".gitbook/assets/.env") is source.read(".gitbook/vars") is None


def test_nothing_outside_the_folder_is_read(tmp_path):
    (tmp_path / "private").write_text("Mine")
    (tmp_path / "book").mkdir()
    (tmp_path / "book/a.md").write_text("A")
    (tmp_path / "book/link.md").symlink_to(tmp_path / "private")
    for source in map(sources.from_disk, (tmp_path / "book", tmp_path / "book/a.md")):
        assert source.read("../private") is source.read(str(tmp_path / "private")) is None
        with pytest.raises(Unreadable, match="leads out of the folder"):
            source.read("link.md")
    assert (sources.beside("a/b.md", "../c.md"), sources.beside("b.md", "../c")) == ("c.md", None)


def test_a_bad_archive_is_refused_with_its_cause(monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILES", 2)
    monkeypatch.setattr(sources, "MAX_UNPACKED", 1000)
    for data, cause in {
        zipped({"../a.md": "A"}): "outside the archive",
        zipped({"a.md": "A"})[:-9]: "damaged or cut short",
        zipped(dict.fromkeys("abc", "")): "20,000 files",
        zipped({"a.md": "A" * 1001}): "500 MB unpacked",
    }.items():
        with pytest.raises(Unreadable, match=cause):
            sources.from_bytes("book.zip", data)
