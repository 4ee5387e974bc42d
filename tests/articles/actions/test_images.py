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
from tests.pictures import upload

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
    assert len(list(media.iterdir())) == 3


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


def test_a_wide_image_is_scaled_down():
    assert add_image(SYSTEM, upload(Pillow.new("RGB", (4800, 20)))).width == 2400


def gif_claiming(side):
    data = upload(Pillow.new("P", (1, 1)), "GIF").read()
    return data[:6] + struct.pack("<HH", side, side) + data[10:]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "damaged"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
        (lambda: upload(None, "TIFF").read(), "not a JPEG"),
        (lambda: upload(None, "JPEG").read()[:-500], "damaged"),
        (lambda: upload().read()[:-500], "damaged"),
        (lambda: upload(None, "WEBP").read()[:-100], "damaged"),
        (lambda: bytes(20 * 1024 * 1024 + 1), "20 MB"),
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
