"""A team sheet's link: finding it in a mail, reading it and making one."""

import base64
import json
import re
import zlib

import lxml.html

from tests.reports.links import html_of

HOST = "https://league.example.org/"
PAGE = f"{HOST}south/sheet.html"
ON_THE_WEB = f'archive_url = "{HOST}"'


def link_in(mail):
    (link,) = lxml.html.fromstring(html_of(mail)).xpath('//a[contains(@href, "sheet.html")]/@href')
    return link


def carried_by(link):
    packed = link.partition("#")[2].removesuffix(".gm1")
    packed = re.sub("Z([012])", lambda pair: "Z+/"[int(pair[1])], packed)
    return json.loads(zlib.decompress(base64.b64decode(f"{packed}==")))


def link_carrying(carried):
    packed = base64.b64encode(zlib.compress(json.dumps(carried).encode())).decode().rstrip("=")
    return f"{PAGE}#{packed.replace('Z', 'Z0').replace('+', 'Z1').replace('/', 'Z2')}.gm1"
