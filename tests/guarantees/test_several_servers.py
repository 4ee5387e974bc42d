"""Two servers on one database. On PostgreSQL each has its own data folder."""

from tests.buckets import running_bucket
from tests.pictures import upload
from tests.visitor import BIG_OUTLINE, Visitor

PAGE = "/en/blog/flour/"
ARTICLE = {"title": {"en": "Flour"}, "body": {"en": "Wheat"}}


def test_what_is_done_on_one_server_holds_on_the_other(installation):
    other_folder = "other" if installation.variables["DATABASE_URL"] else "data"
    with running_bucket() as bucket, Visitor() as editor, Visitor() as reader:
        installation.variables |= bucket | {"READPATHS_SECRET_KEY": "shared " * 10}
        with installation.serve(READPATHS_DATA_DIR=other_folder) as one:
            editor.sign_in(one.url, one)
            token = installation.run("create_token", "admin").stdout.strip()
            headers = {"Authorization": f"Bearer {token}"}
            with installation.serve() as two:

                def api(method, path, body):
                    url = f"{two.url}/api/v1/drafts/{path}"
                    reader.request(method, url, json=body, headers=headers).raise_for_status()

                api("POST", "articles/", ARTICLE)
                for grain in ("Rye", "Spelt"):
                    api("PATCH", "articles/flour/", {"body": {"en": grain}})
                    api("POST", "articles/flour/publish/", {})
                    # The second reading is the page cache's, which the next publish must outdate.
                    assert all(grain in one.get(PAGE) for _reading in range(2))

                image = editor.submit(f"{two.url}/admin/images/upload/", files={"file": upload()})
                assert reader.get(one.url + image.json()["url"]).content.startswith(b"\x89PNG")
                preview = editor.start_import(two.url, "bread.md", BIG_OUTLINE.encode())
            editor.finish_import(one.url + preview)
    assert "secret key" not in one.log.read_text() + two.log.read_text()
