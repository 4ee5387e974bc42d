from whitenoise.compress import Compressor

FOLDER = "readpaths/site/prose"


def test_a_plain_name_is_served_compressed_once_it_is_collected(client, settings, tmp_path):
    settings.STATIC_ROOT, settings.WHITENOISE_AUTOREFRESH = tmp_path, False
    (collected := tmp_path / FOLDER / "tabs.js").parent.mkdir(parents=True)
    collected.write_text("// Rye\n" * 100)
    Compressor(quiet=True).compress(str(collected))
    answers = [
        client.head(f"/static/{FOLDER}/{name}", headers={"Accept-Encoding": "gzip"})
        for name in ("tabs.js", "code.js")
    ]
    assert [(each.status_code, each.get("Content-Encoding")) for each in answers] == [
        (200, "gzip"),
        (200, None),
    ]
