"""Small image files to upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def upload(image=None, file_format="PNG", name="picture.png", **options):
    output = io.BytesIO()
    (image or Image.new("RGB", (900, 600), "teal")).save(output, file_format, **options)
    return SimpleUploadedFile(name, output.getvalue())
