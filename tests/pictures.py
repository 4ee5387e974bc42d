"""Small files to upload."""

import io
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

# Three seconds of teal, 64 pixels wide.
WEBM = Path(__file__).with_name("clip.webm").read_bytes()
MP4 = b"\0\0\0\x18ftypisom" + bytes(range(88))
PDF = b"%PDF-1.7\nSlides\n%%EOF"
# Each part would set the title if it ran.
SCRIPTED = """<script>document.title = "ran"</script>
<image href="none" onerror="document.title = 'ran'"/>
<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml"
  srcdoc="&lt;script>top.document.title = 'ran'&lt;/script>"/></foreignObject>
<a href="javascript:void(document.title = 'ran')">
  <set attributeName="href" to="javascript:void(document.title = 'ran')"/>
  <rect width="200" height="60" fill="teal"/>
</a>"""


def svg(inside="", size='width="200" height="60"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inside}</svg>'.encode()


def named(name, content):
    return SimpleUploadedFile(name, content)


def upload(image=None, file_format="PNG", name="picture.png", **options):
    output = io.BytesIO()
    (image or Image.new("RGB", (900, 600), "teal")).save(output, file_format, **options)
    return SimpleUploadedFile(name, output.getvalue())
