"""Files as editors and spreadsheets save them."""

import pytest

from gm.errors import Refusal
from gm.text_files import check_encoding, decode_file, file_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "FF Bell\n", "FF Müller\n", "€5", "José Núñez,2\r\n", "ÖÖÉricJOSÉ€5O’Neil…"]
)
def test_a_file_is_read_however_short_or_odd(text, encoding):
    assert file_text(text.encode(encoding), "orders.txt") == text


def test_what_old_programs_leave_at_the_end_is_dropped():
    assert file_text(b"FF Bell\r\n\x1a\0\0", "orders.txt") == "FF Bell\r\n"


def test_a_file_in_no_known_encoding_is_refused_by_name():
    with pytest.raises(Refusal, match=r"orders\.txt is not saved as UTF-8.*Save it"):
        file_text("FF Šťastný".encode("cp1250"), "orders.txt")


@pytest.mark.parametrize("saved", ["cp1250", "utf-8", "utf-16"])
def test_a_named_encoding_counts_only_for_a_file_that_is_not_unicode(saved):
    decoded = decode_file("Dončić".encode(saved), "Windows-1250")
    assert (decoded.text, decoded.is_unicode) == ("Dončić", saved != "cp1250")


@pytest.mark.parametrize("name", ["czech", "rot13", "base64", "mbcs\0"])
def test_an_unknown_encoding_is_refused_with_examples(name):
    with pytest.raises(Refusal, match=r"not a known encoding.*windows-1250"):
        check_encoding(name)
