"""Makes a site's files, by following the links of the public pages as a stranger would."""

import inspect
import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from brawlboard.core.errors import NotFound
from tournaments.display.publishing.site import Site, SitePage

Files = dict[str, bytes]

# Users' text is escaped, so whatever these find was written by a template.
LINK = re.compile(r'<a\b([^>]*?)\shref="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
ASSET = re.compile(rf'(?<=\s)(src|href)="{re.escape(settings.STATIC_URL)}([^"]+)"')
CSS_ASSET = re.compile(r'url\("(\.\./[^"]+)"\)')


def files_of(site: Site) -> Files:
    rendered = dict(_crawl(site))
    files, assets = {}, set()
    for page, content in rendered.items():
        if page.file.endswith(".html"):
            html = content.decode()
            assets |= {name for _attribute, name in ASSET.findall(html)}
            content = _made_relative(html, page, site, rendered).encode()
        files[page.file] = content
    return files | {f"static/{name}": content for name, content in _read_assets(assets)}


def _crawl(site: Site) -> Iterator[tuple[SitePage, bytes]]:
    waiting = [site.page_at(address) for address in site.starting_points]
    seen = {*waiting, None}
    while waiting and (page := waiting.pop()):
        try:
            content = _render(page, site)
        except NotFound:  # Taken back since the link to it was written.
            continue
        yield page, content
        if page.file.endswith(".html"):
            links = LINK.findall(content.decode())
            found = {site.page_at(_address(href, page)) for _start, href, *_rest in links} - seen
            seen |= found
            waiting += found


def _render(page: SitePage, site: Site) -> bytes:
    request = HttpRequest()
    request.method, request.path, request.GET = "GET", page.path, QueryDict(page.query)
    request.user, request.resolver_match = AnonymousUser(), page.route
    vars(request)["published"] = site
    view = inspect.unwrap(page.route.func)  # Past the page cache, which holds the live pages.
    arguments = {key: value for key, value in page.route.kwargs.items() if key != "slug"}
    with timezone.override(site.zone_of(page)):
        return bytes(view(request, page.subject, **arguments).content)


def _address(href: str, page: SitePage) -> str:
    return urljoin(f"{page.path}?{page.query}", unescape(href))


def _made_relative(html: str, page: SitePage, site: Site, rendered: dict[SitePage, bytes]) -> str:
    """Links lead to the site's files. One to a page that only the server has becomes its words."""
    root = "../" * page.file.count("/")

    def relink(link: re.Match[str]) -> str:
        start, href, end, words = link.groups()
        if href.startswith("#") or urlsplit(href).netloc:
            return link[0]
        address, fragment = urldefrag(_address(href, page))
        target = site.page_at(address)
        if target is None or target not in rendered:
            return f"<span>{words}</span>"
        return f'<a{start} href="{root}{target.file}{fragment and "#"}{fragment}"{end}>{words}</a>'

    html = ASSET.sub(rf'\1="{root}static/\2"', LINK.sub(relink, html))
    return html.replace('<script type="module"', "<script defer")  # file:// loads no modules.


def _read_assets(names: set[str]) -> Iterator[tuple[str, bytes]]:
    for name in sorted(names):
        content = Path(str(finders.find(name))).read_bytes()
        yield name, content
        if name.endswith(".css"):
            used = CSS_ASSET.findall(content.decode())
            yield from _read_assets({posixpath.normpath(f"{name}/../{each}") for each in used})
