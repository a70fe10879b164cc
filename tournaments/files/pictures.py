"""Turns an uploaded image into a small JPEG, which keeps nothing of the file but its pixels."""

import struct
import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from brawlboard.core import limits
from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _

FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
JPEG_START = b"\xff\xd8\xff"
LONGEST_SIDE = 600  # Over 400 dots an inch on a badge.
ROUGH_SIDE = 4 * LONGEST_SIDE
SIXTEEN_BIT_GREY = "I;16"


def redraw(content: bytes, name: str) -> bytes:
    most_bytes, most_pixels = limits.MAX_IMAGE_BYTES, limits.MAX_IMAGE_PIXELS
    if content.startswith(JPEG_START):
        most_bytes, most_pixels = limits.MAX_PHOTO_BYTES, limits.MAX_PHOTO_PIXELS
    details = {"name": name[:80], "megabytes": most_bytes // limits.MEGABYTE}
    if len(content) > most_bytes:
        raise Refused(_("%(name)s is too large: the limit is %(megabytes)d MB.") % details)
    try:
        image = _open(content)
        if image.info.get("progressive"):  # Which is held whole, however small it is drawn.
            most_pixels = limits.MAX_IMAGE_PIXELS
        if image.width * image.height > most_pixels:
            raise Image.DecompressionBombError
        return _as_jpeg(image)
    except Image.DecompressionBombError:
        details["millions"] = most_pixels // 1_000_000
        problem = _("%(name)s is too large: the limit is %(millions)d million pixels.")
    except UnidentifiedImageError:
        problem = _("%(name)s is not an image that can be used. Send a JPEG, PNG, GIF or WebP.")
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        problem = _("%(name)s is damaged or cut short. Save the image again.")
    raise Refused(problem % details)


def _open(content: bytes) -> Image.Image:
    """Reads only the header, so that an enormous image is refused before it is unpacked."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(BytesIO(content), formats=FORMATS)


def _as_jpeg(image: Image.Image) -> bytes:
    image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    if max(image.size) > ROUGH_SIDE:  # Each later step would make a copy at full size.
        image.thumbnail((ROUGH_SIDE, ROUGH_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode == SIXTEEN_BIT_GREY:
        image = image.point(lambda level: level / 256)  # Converting would clip it to white.
    if image.mode != "RGB" or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    # Turning the original would rewrite its other tags, which fails when one is damaged.
    paper.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(paper, in_place=True)
    saved = BytesIO()
    paper.save(saved, "JPEG", quality=88)
    return saved.getvalue()
