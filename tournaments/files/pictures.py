"""Turns an uploaded image into a small JPEG, which keeps nothing of the file but its pixels."""

import struct
import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from brawlboard.core import limits
from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _

FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
LONGEST_SIDE = 600  # Over 400 dots an inch on a badge.
ROUGH_SIDE = 4 * LONGEST_SIDE
SIXTEEN_BIT_GREY = "I;16"


def redraw(content: bytes, name: str) -> bytes:
    details = {
        "name": name[:80],
        "megabytes": limits.MAX_IMAGE_BYTES // limits.MEGABYTE,
        "millions": limits.MAX_IMAGE_PIXELS // 1_000_000,
    }
    if len(content) > limits.MAX_IMAGE_BYTES:
        raise Refused(_("%(name)s is too large: the limit is %(megabytes)d MB.") % details)
    try:
        return _as_jpeg(_open(content))
    except Image.DecompressionBombError:
        problem = _("%(name)s is too large: the limit is %(millions)d million pixels.")
    except UnidentifiedImageError:
        problem = _("%(name)s is not an image that can be used. Send a JPEG, PNG, GIF or WebP.")
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        problem = _("%(name)s is damaged or cut short. Save the image again.")
    raise Refused(problem % details)


def _open(content: bytes) -> Image.Image:
    """Reads only the header, so that an enormous image is refused before it is unpacked."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(BytesIO(content), formats=FORMATS)
    if image.width * image.height > limits.MAX_IMAGE_PIXELS:
        raise Image.DecompressionBombError
    return image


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
