"""Reads a published site as a browser would."""

import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import urldefrag


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.addresses, self.ids, self.tags, self.meta, self.words = [], set(), set(), {}, []
        self.feed(html.decode() if isinstance(html, bytes) else html)
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.add(tag)
        self.ids.add(given.get("id"))
        self.addresses += [given[key] for key in ("href", "src", "action") if key in given]
        if "property" in given:
            self.meta[given["property"]] = given["content"]

    def handle_data(self, data):
        self.words.append(data)


def pages_in(files):
    return {name: Page(content) for name, content in files.items() if name.endswith(".html")}


def broken_links(files):
    pages = pages_in(files)
    used = {name: page.addresses for name, page in pages.items()}
    for name in (name for name in files if name.endswith(".css")):
        used[name] = re.findall(r'url\("?([^")]+)', files[name].decode())
    broken = []
    for name, addresses in used.items():
        for path, fragment in map(urldefrag, addresses):
            target = posixpath.normpath(posixpath.join(name, "..", path)) if path else name
            if target not in files or (fragment and fragment not in pages[target].ids):
                broken.append((name, path, fragment))
    return broken
