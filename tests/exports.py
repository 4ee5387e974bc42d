"""Small exports of browsers, feed readers, Ghost and Substack."""

import io
import json
import zipfile

from readpaths.formats.sources import from_bytes

BOOKMARKS = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<TITLE>Bookmarks</TITLE><H1>Bookmarks Menu</H1>
<DL><p>
  <DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Bookmarks bar</H3>
  <DL><p><DT><H3>Tea</H3><DD>Hot drinks.
    <DL><p>
      <DT><A HREF="https://a.example/?a=1&amp;b=2" ADD_DATE="1">Leaves &amp; &lt;stems&gt;</A>
      <DD>Pick *two*.<BR>Or more.
      <DT><H3>Kettles</H3>
      <DL><p><DT><A HREF="https://a.example/copper">Copper</A></DL><p>
      <HR><DT><A HREF="https://a.example/cups">Cups</A>
      <DT><A HREF="place:sort=8">Most visited</A><DD>Not about cups.
      <DT><A HREF="javascript:print()">Print</A>
    </DL><p>
  </DL><p>
</DL><p>
"""

OPML = """<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><head><title>Tea</title></head><body>
<outline text="Blogs">
  <outline text="Vec&lt;T&gt;" htmlUrl="https://a.example/site" xmlUrl="https://a.example/f" description="Weekly."/>
  <outline title="Cast" type="rss" xmlUrl="https://a.example/cast.xml"/>
  <outline text="&lt;a href='https://a.example/steep'&gt;Steep&lt;/a&gt; it"/>
  <outline text="A thought"/>
  <outline text="Private" isComment="true"><outline text="A" url="https://a.example/a"/></outline>
</outline></body></opml>
"""  # noqa: E501


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def folder(files):
    return from_bytes("export.zip", zipped(files))


def ghost(*posts, **tables):
    """Each post is given by what sets it apart from a public one."""
    usual = {"status": "published", "visibility": "public", "html": "<p>Words.</p>"}
    rows = [
        {"id": str(n), "title": f"Post {n}", "slug": f"post-{n}", **usual, **post}
        for n, post in enumerate(posts, 1)
    ]
    return json.dumps({"db": [{"meta": {"version": "6.0.0"}, "data": {"posts": rows, **tables}}]})


def substack(*posts):
    """The files by name. Each post is given by what sets it apart from a public one."""
    usual = {
        "post_date": "2025-04-01T09:00:00.000Z",
        "is_published": "true",
        "type": "newsletter",
        "audience": "everyone",
        "title": "Weekly cup",
        "subtitle": "",
        "podcast_url": "",
    }
    lines, files = [",".join(["post_id", *usual])], {"email_list.tea.csv": "email\na@b.example"}
    for n, post in enumerate(posts, 1):
        lines.append(",".join([f"{n}.cup-{n}", *(post.get(k, v) for k, v in usual.items())]))
        files[f"posts/{n}.cup-{n}.html"] = post.get("html", "<p>Words.</p>")
    return files | {"posts.csv": "\n".join(lines)}
