"""Reading a written site as a visitor would."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

from gm.reports.archive.output_dir import INDEX


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self._words = [], [], set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src", "action")]
        self.ids |= {value for name, value in attrs if name == "id"}

    def handle_data(self, data):
        self._words += data.split()

    @property
    def text(self):
        return " ".join(self._words)


def files(site):
    """What a visitor can fetch."""
    found = (path for path in site.rglob("*") if path.is_file() and INDEX not in path.parts)
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in found}


def broken_links(site):
    """Each link, other than to a mail, that leaves the folder or leads nowhere in it."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    broken, checked = [], set()
    for path, page in pages.items():
        for link in page.links:
            if (path.parent, link) in checked and not link.startswith("#"):
                continue
            checked.add((path.parent, link))
            url = urlsplit(link)
            if url.scheme == "mailto":
                continue
            target = (path.parent / url.path).resolve() if url.path else path
            if (
                not link
                or url.scheme
                or url.netloc
                or not (target.is_file() and target.is_relative_to(site.resolve()))
                or (url.fragment and url.fragment not in pages[target].ids)
            ):
                broken.append((path.name, link))
    return broken
