import io
import struct

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, ImageCms, ImageSequence, PngImagePlugin
from PIL import Image as Pillow

from articles import markdown
from articles.actions.images import add_image
from articles.actors import SYSTEM, Actor
from articles.errors import Forbidden, Invalid
from articles.models import Image
from tests.factories import make_member, make_user
from tests.pictures import MP4, PDF, SCRIPTED, WEBM, svg, upload

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


def content(image, width=None):
    with default_storage.open(image.picture.files[width or image.width]) as file:
        return file.read()


def stored(image, width=None):
    return Pillow.open(io.BytesIO(content(image, width)))


def test_a_writer_adds_an_image_in_several_widths():
    image = add_image(Actor(make_member("Writer")), upload(name="loaf.png"), "A\nloaf")
    assert (image.name, image.alt, image.width, image.height) == ("loaf.png", "A loaf", 900, 600)
    sizes = [stored(image, width).size for width in image.picture.files]
    assert sizes == [(400, 267), (800, 533), (900, 600)]
    assert "loaf" not in image.url
    assert image.digest[:16] not in image.url


def test_adding_needs_permission():
    with pytest.raises(Forbidden):
        add_image(Actor(make_user("view_image")), upload())


def test_the_same_file_is_stored_once(media):
    assert add_image(SYSTEM, upload()) == add_image(SYSTEM, upload(name="again.png"))
    assert len(list(media.glob("*.png"))) == 3


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_is_turned_upright_and_loses_its_location(file_format):
    exif = Pillow.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "SECRET"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "SECRET"}
    text = PngImagePlugin.PngInfo()
    text.add_text("Place", "SECRET")
    file = upload(None, file_format, exif=exif, comment="SECRET", xmp=b"SECRET", pnginfo=text)
    image = add_image(SYSTEM, file)
    assert stored(image).size == (600, 900)
    assert not stored(image).getexif()
    assert not any(b"SECRET" in content(image, width) for width in image.picture.files)


def test_a_colour_profile_is_applied_and_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    result = stored(
        add_image(SYSTEM, upload(Pillow.new("RGB", (4, 4), "red"), icc_profile=swapped))
    )
    assert result.getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)
    assert "icc_profile" not in result.info


@pytest.mark.parametrize(
    ("mode", "colour", "file_format", "options", "expected"),
    [
        ("RGBA", (255, 0, 0, 128), "PNG", {}, (255, 0, 0, 128)),
        ("RGBA", (255, 0, 0, 128), "WEBP", {"lossless": True}, (255, 0, 0, 128)),
        ("LA", (90, 128), "PNG", {}, (90, 90, 90, 128)),
        ("P", 0, "GIF", {"transparency": 0}, (0, 0, 0, 0)),
        ("I;16", 32896, "PNG", {}, (128, 128, 128)),
        ("1", 1, "PNG", {}, (255, 255, 255)),
        ("CMYK", (255, 0, 0, 0), "JPEG", {}, (0, 255, 255)),
        ("RGB", (1, 2, 3), "PNG", {"icc_profile": b"broken"}, (1, 2, 3)),
    ],
)
def test_colour_and_transparency_survive(mode, colour, file_format, options, expected):
    image = add_image(SYSTEM, upload(Pillow.new(mode, (8, 8), colour), file_format, **options))
    assert stored(image).getpixel((0, 0)) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("file_format", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_and_their_timing(file_format):
    first, second = (Pillow.new("RGB", (500, 20), colour) for colour in ("red", "blue"))
    file = upload(first, file_format, save_all=True, append_images=[second], duration=[50, 300])
    frames = ImageSequence.Iterator(stored(add_image(SYSTEM, file)))
    shown = [(frame.getpixel((0, 0))[0] > 200, frame.info["duration"]) for frame in frames]
    assert shown == [(True, 50), (False, 300)]


def test_a_long_animation_is_scaled_down(monkeypatch):
    monkeypatch.setattr("articles.images.encoding.MAX_PIXELS", 10_000)
    first, *rest = (Pillow.new("RGB", (100, 100), (60 * n, 0, 0)) for n in range(4))
    kept = stored(add_image(SYSTEM, upload(first, "GIF", save_all=True, append_images=rest)))
    assert (kept.size, kept.n_frames) == ((50, 50), 4)


def test_a_wide_image_is_scaled_down():
    assert add_image(SYSTEM, upload(Pillow.new("RGB", (4800, 20)))).width == 2400


def webp_claiming(side):
    data = upload(None, "WEBP").read()
    return data[:26] + side.to_bytes(2, "little") * 2 + data[30:]


def gif_claiming(side):
    data = upload(Pillow.new("P", (1, 1)), "GIF").read()
    return data[:6] + struct.pack("<HH", side, side) + data[10:]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"<html><p>Words</p></html>", "not an SVG"),
        (lambda: svg("<g>"), "not an SVG"),
        (lambda: b'<?xml version="1.0" encoding="odd"?>' + svg(), "not an SVG"),
        (lambda: b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"), "entities"),
        (lambda: svg("<g>" * 100 + "</g>" * 100), "100 deep"),
        (lambda: svg("<g/>" * 100_000), "100,000 elements"),
        (lambda: svg("<foreignObject><p>A label</p></foreignObject>"), "words in HTML"),
        (lambda: MP4.replace(b"isom", b"qt  "), "MP4 or WebM"),
        (lambda: PDF.ljust(20 * 1024 * 1024 + 1), "20 MB"),
        (lambda: MP4.ljust(100 * 1024 * 1024 + 1), "100 MB"),
        (lambda: upload(None, "TIFF").read(), "not a JPEG"),
        (lambda: upload(None, "JPEG").read()[:-500], "damaged"),
        (lambda: upload().read()[:-500], "damaged"),
        (lambda: upload(None, "WEBP").read()[:-100], "damaged"),
        (lambda: bytes(20 * 1024 * 1024 + 1), "20 MB"),
        (lambda: webp_claiming(5001), "25 megapixels"),
        (lambda: gif_claiming(7100), "50 megapixels"),
        (lambda: gif_claiming(60_000), "50 megapixels"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing(media, make, reason):
    with pytest.raises(Invalid, match=reason):
        add_image(SYSTEM, SimpleUploadedFile("photo.png", make()))
    assert not Image.objects.exists()
    assert not list(media.iterdir())


def test_a_rendered_image_has_its_sizes_without_a_query(django_assert_num_queries):
    image = add_image(SYSTEM, upload())
    with django_assert_num_queries(0):
        html = markdown.render(f'![A "loaf" > <b>]({image.url})')
    for part in ('width="900"', 'height="600"', 'loading="lazy"', "sizes=", "&quot;loaf&quot;"):
        assert part in html
    assert f'srcset="{image.thumbnail_url} 400w, ' in html


def test_a_writers_own_width_keeps_the_proportions():
    url = add_image(SYSTEM, upload()).url
    assert 'width="300" height="200"' in markdown.render(f'<img src="{url}" width=300 height=9>')


def test_a_text_lists_only_this_sites_images():
    image, other = add_image(SYSTEM, upload()), add_image(SYSTEM, upload(None, "JPEG"))
    foreign = f"![](https://example.org{other.url}) `![]({other.url})`"
    text = f"![]({image.url}) ![](http://testserver{image.thumbnail_url}) {foreign}"
    assert markdown.pictures(text) == [image.picture]
    assert "srcset" not in markdown.render(foreign)


def test_an_svg_keeps_its_drawing_and_nothing_that_runs_or_fetches():
    words = "<text><tspan>x</tspan><tspan>2</tspan></text>"
    spare = "<switch><foreignObject><p>Label</p></foreignObject><text>Spare</text></switch>"
    style = "<style>@import 'https://example.org/a.css'; rect { opacity: 0.5 }</style>"
    stored = content(add_image(SYSTEM, io.BytesIO(svg(SCRIPTED + words + spare + style)))).decode()
    for kept in ('fill="teal"', "</tspan><tspan>2", "Spare", "opacity"):
        assert kept in stored
    for gone in ("<script", "onerror", "iframe", 'href="javascript', '="href"', "example.org"):
        assert gone not in stored


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="90pt" height="1in"', (120, 96)),
        ('width="100%" viewBox="-5,-5 640.4 480"', (640, 480)),
        ('height="50" viewBox="0 0 20 10"', (100, 50)),
        ('width="4800000" height="1"', (2400, 1)),
        ('width="0" height="nan" viewBox="0 0 0 0"', (300, 150)),
    ],
)
def test_an_svg_is_one_file_that_is_shown_at_its_own_size(attributes, size):
    image = add_image(SYSTEM, io.BytesIO(svg(size=attributes)))
    assert len(image.picture.files) == 1
    assert 'width="{}" height="{}"'.format(*size) in markdown.render(f"![]({image.url})")


@pytest.mark.parametrize(("data", "extension"), [(MP4, "mp4"), (WEBM, "webm"), (PDF, "pdf")])
def test_a_video_or_pdf_is_known_by_its_content_and_stored_as_it_came(data, extension):
    image = add_image(SYSTEM, SimpleUploadedFile("lie.png", data))
    assert (image.url, content(image)) == (f"/media/{image.token}.{extension}", data)
    assert "srcset" not in markdown.render(f"![]({image.url})")
