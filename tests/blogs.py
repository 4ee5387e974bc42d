"""Small feeds and WordPress exports."""


def rss(*items, language="en-US"):
    channel = f"<link>https://blog.example/</link><language>{language}</language>"
    listed = "".join(f"<item>{item}</item>" for item in items)
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{channel}{listed}</channel></rss>'


def post(number, title, content="Words.", more="", **fields):
    fields = {"post_id": number, "post_type": "post", "status": "publish"} | fields
    return (
        f"<title>{title}</title><link>https://blog.example/post-{number}/</link>"
        f"<content:encoded><![CDATA[{content}]]></content:encoded>{more}"
    ) + "".join(f"<wp:{name}>{value}</wp:{name}>" for name, value in fields.items())


def wordpress(*posts):
    names = (
        'xmlns:wp="http://wordpress.org/export/1.2/" xmlns:dc="http://purl.org/dc/elements/1.1/" '
        'xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    )
    author = (
        "<wp:author><wp:author_login>ed</wp:author_login>"
        "<wp:author_display_name>The Editor</wp:author_display_name></wp:author>"
    )
    return rss(*posts).replace("><channel>", f" {names}><channel>{author}")
