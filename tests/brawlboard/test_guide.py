import re
from urllib.parse import urldefrag, urljoin

import pytest

from brawlboard import guide


def test_every_link_and_picture_of_the_guide_works_with_no_account_or_database(client):
    seen, waiting = {}, ["/guide/"]
    while waiting:
        address, anchor = urldefrag(waiting.pop())
        if address not in seen:
            seen[address] = response = client.get(address)
            assert response.status_code == 200, address
            if response["Content-Type"] != "image/png":
                main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
                targets = re.findall(r'<(?:a href|img src)="([^"]+)"', main)
                waiting += [urljoin(address, target) for target in targets]
        assert not anchor or f'id="{anchor}"' in seen[address].text, (address, anchor)
    assert len(seen) > len(guide.pages())  # Every page, and some pictures.


def test_a_link_to_the_source_leaves_its_words_and_html_stays_text(tmp_path):
    file = tmp_path / "page.md"
    file.write_text("# Title\n\nSee [the code](../manage.py), [more](api.md#top) and <b>.\n")
    expected = '<p>See the code, <a href="/guide/api/#top">more</a> and &lt;b&gt;.</p>\n'
    assert guide.read_page(file).body == expected


@pytest.mark.parametrize("address", ["/guide/nothing/", "/guide/images/nothing.png"])
def test_what_the_guide_lacks_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_the_desk_and_the_locked_out_are_led_to_the_guide(admin_user, client, settings):
    link = 'href="/guide/"'
    assert link in client.get("/accounts/login/").text
    settings.AXES_FAILURE_LIMIT = 1
    locked_out = client.post("/accounts/login/", {"username": "pat", "password": "wrong"})
    assert (locked_out.status_code, link in locked_out.text) == (429, True)
    client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    assert link in client.get("/desk/").text
