import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from brawlboard.core import limits
from tests.hall import event_of, picture
from tournaments.files.pictures import redraw
from tournaments.models import Art

pytestmark = pytest.mark.django_db


def upload(client, desk, content, **whose):
    file = SimpleUploadedFile("art.png", content)
    return client.post(f"{desk}/print/art/", {"picture": file, **whose})


def redrawn(content):
    return Image.open(BytesIO(redraw(content, "art")))


def photo_that_claims(width, height, **options):
    small = picture("JPEG", (257, 257), **options)
    return small.replace(struct.pack(">BHH", 8, 257, 257), struct.pack(">BHH", 8, height, width))


def test_a_phones_50_megapixel_photo_is_taken(client, desk_of):
    photo = picture("JPEG", (8160, 6144), "L", 128) + bytes(limits.MAX_FILE_BYTES)
    upload(client, desk_of(event_of(["Ada"])), photo, player="Ada")
    assert Image.open(BytesIO(Art.objects.get().jpeg)).size == (600, 452)


def test_a_players_own_picture_comes_before_their_fighters(client, desk_of):
    desk = desk_of(event_of(["Ada", "Bo"]))
    upload(client, desk, picture(colour="white"), fighter="Avis")
    upload(client, desk, picture(colour="black"), player="#2")

    wearers = client.get(f"{desk}/print/badges/").context["pages"][0].items
    served = [client.get(each.art.get_absolute_url()) for each in wearers]

    assert [each["Content-Type"] for each in served] == ["image/jpeg"] * 2
    colours = [Image.open(BytesIO(each.content)).getpixel((0, 0)) for each in served]
    assert colours == [(255, 255, 255), (0, 0, 0)]


def test_a_new_picture_replaces_the_old_and_can_be_removed(client, desk_of):
    event = event_of(["Ada"])
    desk = desk_of(event)
    upload(client, desk, picture(), player="Ada")
    upload(client, desk, picture(size=(30, 20)), player="Ada")
    art = event.art.get()
    assert Image.open(BytesIO(art.jpeg)).size == (30, 20)

    client.post(f"{desk}/print/art/{art.pk}/remove/")

    assert not event.art.exists()
    assert event.log.count() == 3


def test_a_photo_is_turned_upright_shrunk_and_stripped_of_its_details():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ada Lovelace"
    photo = picture("JPEG", (2400, 1200), exif=exif, comment="Ada Lovelace") + b"Ada Lovelace"
    assert redrawn(photo).size == (300, 600)
    assert b"Lovelace" not in redraw(photo, "art")


def test_a_photo_with_a_damaged_tag_is_still_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ada Lovelace"
    as_text, as_resolution = bytes.fromhex("013b0002"), bytes.fromhex("011a0002")
    photo = picture("JPEG", (40, 20), exif=exif)
    assert as_text in photo
    assert redrawn(photo.replace(as_text, as_resolution)).size == (20, 40)


@pytest.mark.parametrize(
    ("format", "mode", "colour", "grey"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), 255),
        ("PNG", "I;16", 32768, 128),
        ("JPEG", "CMYK", (0, 0, 0, 255), 0),
        ("GIF", "L", 128, 128),
        ("WEBP", "RGB", "black", 0),
    ],
)
def test_each_kind_of_image_keeps_its_tone_on_white_paper(format, mode, colour, grey):
    image = redrawn(picture(format, mode=mode, colour=colour))
    assert image.getpixel((5, 5)) == (grey,) * 3


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: b"name,fighter\nAda,Avis", "art.png is not an image"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "art.png is not an image"),
        (lambda: b"", "The submitted file is empty"),
        (lambda: picture(size=(400, 400))[:200], "art.png is damaged"),
        (lambda: picture() + bytes(limits.MAX_IMAGE_BYTES), "the limit is 10 MB"),
        (lambda: picture(size=(8000, 7000), mode="1", colour=0), "50 million pixels"),
        (lambda: photo_that_claims(16320, 12240), "120 million pixels"),
        (lambda: photo_that_claims(12000, 11000), "120 million pixels"),
        (lambda: photo_that_claims(12000, 9000, progressive=True), "50 million pixels"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(client, desk_of, make, refusal):
    response = upload(client, desk_of(event_of(["Ada"])), make(), player="Ada")
    assert refusal in response.text
    assert 'value="Ada"' in response.text
    assert not Art.objects.exists()


@pytest.mark.parametrize(
    ("whose", "refusal"),
    [
        ({"player": "#9"}, "nobody in this event has badge #9"),
        ({}, "Choose a fighter or a player"),
        ({"player": "Ada", "fighter": "Avis"}, "but not both"),
    ],
)
def test_a_picture_needs_one_owner(client, desk_of, whose, refusal):
    assert refusal in upload(client, desk_of(event_of(["Ada"])), picture(), **whose).text
    assert not Art.objects.exists()


def test_art_is_changed_only_by_the_events_own_organizers(client, desk_of):
    event = event_of(["Ada"])
    upload(client, desk_of(event), picture(), player="Ada")
    number = event.art.get().pk

    desk = desk_of(event, "scorekeeper")
    assert upload(client, desk, picture(), player="Ada").status_code == 403
    assert client.post(f"{desk}/print/art/{number}/remove/").status_code == 403
    elsewhere = desk_of(event_of(1))
    assert client.get(f"{elsewhere}/print/art/{number}.jpg").status_code == 404
    client.post(f"{elsewhere}/print/art/{number}/remove/")

    assert event.art.get().pk == number
