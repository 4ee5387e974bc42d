"""Decodes an upload and encodes its pixels afresh, so that nothing else in it reaches a reader."""

import io
import struct
import warnings
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, ImageSequence

from articles.errors import Invalid, invalid
from articles.images import ANIMATED, Picture

MAX_PIXELS = 50_000_000
# Decoding a WebP takes 16 bytes for each pixel, four times what a PNG takes.
_MAX_WEBP_PIXELS = 25_000_000
MAX_FRAMES = 1000
_MAX_ANIMATED_PIXELS = 250_000_000
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF")
# What is stored fits in this: twice the widest page, and the tallest that WebP can hold.
LARGEST = (2400, 16_000)
JPEG_QUALITY = 85
FRAME_MILLISECONDS = 100

# Pillow's decoders have no exception in common.
DAMAGED = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error)

Files = dict[str, bytes]


def encode(data: bytes) -> tuple[Picture, Files]:
    try:
        # Pillow warns of odd metadata and of huge images, both of which are dealt with here.
        with warnings.catch_warnings(action="ignore"), _open(data) as source:
            return _animation(source) if _is_animated(source) else _still(source)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except DAMAGED:
        message = _(
            "This file is damaged, or is not a JPEG, PNG, GIF, WebP, AVIF or SVG image, "
            "an MP4 or WebM video, or a PDF."
        )
        raise invalid("/file", message) from None


def _open(data: bytes) -> Image.Image:
    source = Image.open(io.BytesIO(data), formats=FORMATS)
    if source.width * source.height > MAX_PIXELS:
        raise _too_many_pixels()
    if source.format == "WEBP" and source.width * source.height > _MAX_WEBP_PIXELS:
        message = _("A WebP image can be at most 25 megapixels. Scale it down, or save it as JPEG.")
        raise invalid("/file", message)
    return source


def _too_many_pixels() -> Invalid:
    return invalid("/file", _("An image can be at most 50 megapixels."))


def _is_animated(source: Image.Image) -> bool:
    # A camera's MPO is a photo with previews or depth maps attached.
    return source.format != "MPO" and getattr(source, "is_animated", False)


def _still(source: Image.Image) -> tuple[Picture, Files]:
    is_photo = source.format not in {"PNG", "GIF"}
    # Has a large JPEG decoded at a fraction of its size, whichever way up it is.
    source.draft(None, (LARGEST[0], LARGEST[0]))
    image = _pixels(source)
    picture = Picture.new(*image.size, "jpg" if is_photo and image.mode == "RGB" else "png")
    return picture, {name: _at(image, picture, width) for width, name in picture.files.items()}


def _at(image: Image.Image, picture: Picture, width: int) -> bytes:
    scaled = image.resize((width, picture.height_at(width)), Image.Resampling.LANCZOS)
    if picture.extension == "png":
        return _save(scaled, "PNG")
    return _save(scaled, "JPEG", quality=JPEG_QUALITY, progressive=True)


def _animation(source: Image.Image) -> tuple[Picture, Files]:
    frames: list[Image.Image] = []
    durations, pixels = [], 0
    # A GIF that names no number of loops plays once.
    loop = source.info.get("loop", 1 if source.format == "GIF" else 0)
    # All frames are held at once, so those of a long recording are made smaller.
    whole = source.width * source.height * getattr(source, "n_frames", 1)
    scale = min(1, (MAX_PIXELS / whole) ** 0.5)
    size = (max(1, int(source.width * scale)), max(1, int(source.height * scale)))
    for frame in ImageSequence.Iterator(source):
        pixels += frame.width * frame.height
        if max(pixels, whole) > _MAX_ANIMATED_PIXELS or len(frames) == MAX_FRAMES:
            message = _("An animation can be at most 1,000 frames, and 250 megapixels in all.")
            raise invalid("/file", message)
        frames.append(_pixels(frame.copy()))
        frames[-1].thumbnail(size)
        durations.append(round(frame.info.get("duration") or FRAME_MILLISECONDS))
    picture = Picture.new(*frames[0].size, ANIMATED)
    options = {"append_images": frames[1:], "duration": durations, "loop": loop, "quality": 85}
    return picture, {picture.files[picture.width]: _save(frames[0], "WEBP", **options)}


def _pixels(source: Image.Image) -> Image.Image:
    """Upright, in sRGB, no larger than is stored, and with no metadata.

    It changes `source`, since each copy of a large image would take 200 MB.
    """
    ImageOps.exif_transpose(source, in_place=True)
    image = _eight_bit(source)
    profile = image.info.get("icc_profile")
    if image.has_transparency_data:
        mode = "LA" if image.mode in {"L", "LA"} else "RGBA"
    else:
        mode = image.mode if image.mode in {"L", "CMYK"} else "RGB"
    if mode != image.mode:
        image = image.convert(mode)
    image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    result = _in_srgb(image, profile)
    if image.has_transparency_data and (alpha := image.getchannel("A")).getextrema()[0] != 255:
        result.putalpha(alpha)
    result.info = {}
    return result


def _eight_bit(image: Image.Image) -> Image.Image:
    """Converting 16-bit grey would clip it to white, not scale it."""
    if not image.mode.startswith("I"):
        return image
    return image.point(lambda value: value / 257).convert("L")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile is metadata too, so it is applied. A broken one is ignored."""
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
    return colours.convert("RGB")


def _save(image: Image.Image, file_format: str, **options: Any) -> bytes:
    output = io.BytesIO()
    image.save(output, file_format, save_all="append_images" in options, **options)
    return output.getvalue()
