import io

import pytest
from openpyxl import Workbook

from readpaths.formats.files import Unreadable
from readpaths.formats.redirect_lists import read_redirects


def workbook(*rows):
    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"# Moved, in 2024\n/a,b/   /new/  301!\n\n/c https://example.org/ # gone\n",
        b"/a,b/\t\t/new/\r\n/c\t\thttps://example.org/\t308\r\n",
        b"/a,b/\t/new/\n/c\thttps://example.org/\n",
        b'"/a,b/", /new/\n/c, https://example.org/\n',
        b"\xef\xbb\xbfOld URL;New URL\n/a,b/;/new/\n/c;https://example.org/\n",
        b'Old pages\nid,target,source_url\n1,/new/,"/a,b/"\n2,https://example.org/,/c\n',
        workbook(["From", "To"], ["/a,b/", "/new/"], ["/c", "https://example.org/"]),
    ],
    ids=["_redirects", "aligned", "pasted", "csv", "headings", "other order", "workbook"],
)
def test_a_list_reads_the_same_in_every_form(data):
    pairs = [(each.address, each.url) for each in read_redirects(data)]
    assert pairs == [("/a,b/", "/new/"), ("/c", "https://example.org/")]


def test_what_is_no_plain_permanent_redirect_is_named_by_its_line():
    text = b"/a /b\n# Note\n/c\n/d /e 200\n/f /g 301 Country=nz\n/h id=:id /i\n"
    assert [(each.line, each.problem) for each in read_redirects(text)] == [
        (1, ""),
        (3, "It needs an old and a new address."),
        (4, "Redirects here are permanent, and not 200."),
        (5, "A redirect here takes no conditions."),
        (6, "A redirect here takes no conditions."),
    ]


@pytest.mark.parametrize("data", [b"", b"from,to\n", b"\x89PNG\0\1", b"/a /b\n" * 5001], ids=len)
def test_what_is_no_list_or_too_long_a_one_is_refused(data):
    with pytest.raises(Unreadable):
        read_redirects(data)
