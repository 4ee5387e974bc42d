"""The site's accent colour as a stylesheet, since the security policy allows no inline style."""

import colorsys

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from readpaths.web.pages import public

# The backgrounds in site.css that leave the accent the least contrast.
LIGHT_BACKGROUND, DARK_BACKGROUND = "fbfaf7", "1b2027"
# Above WCAG's 4.5, because accent text also stands on tints of itself.
LIGHT_CONTRAST, DARK_CONTRAST = 5.5, 7
YEAR = 365 * 24 * 3600


@public
@cache_control(public=True, max_age=YEAR, immutable=True)
def stylesheet(request: HttpRequest, accent: str) -> HttpResponse:
    """The colour is in the URL, so a new one is seen at once and an old one never changes."""
    on_light = shade(accent, LIGHT_BACKGROUND, LIGHT_CONTRAST)
    on_dark = shade(accent, DARK_BACKGROUND, DARK_CONTRAST)
    css = f":root {{ --accent-on-light: #{on_light}; --accent-on-dark: #{on_dark}; }}\n"
    return HttpResponse(css, "text/css")


def shade(accent: str, background: str, ratio: float) -> str:
    """`accent`, made only as much darker or lighter as it takes to be read on `background`."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(accent))
    step = -0.01 if _luminance(background) > 0.5 else 0.01
    while contrast(accent, background) < ratio:
        lightness = min(max(lightness + step, 0), 1)
        # A fully saturated light shade glares on a dark page.
        channels = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.55 if step > 0 else 1))
        accent = bytes(round(channel * 255) for channel in channels).hex()
    return accent


def contrast(one: str, other: str) -> float:
    """The ratio that WCAG defines."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour)]
