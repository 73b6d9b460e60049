"""Bytes to text and back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import decode

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
WORDS = ["a", " ", "\n", "café", "€", "“q”", "¿", "Ã©", '<?xml encoding="koi8-r"?>']
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


def texts(*more):
    return st.lists(st.sampled_from([*WORDS, *more])).map(lambda words: "id: " + "".join(words))


def assert_round_trip(content, text, line_end, **options):
    decoded = decode(content, "f", **options)
    assert decoded.text == text.replace("\n", "\r\n" if line_end == "\r\n" else "\n")
    assert decoded.encode(decoded.text) == content


# Verifies: SW-REQ-738
@settings(max_examples=200)
@given(texts("日本", "😀", "\ufffd"), st.sampled_from(UNICODE), st.integers(0, 2), line_ends)
def test_unicode_is_read_and_written_back(text, encoding, marks, line_end):
    content = ("\ufeff" * marks + text.replace("\n", line_end)).encode(encoding)
    assert_round_trip(content, text, line_end)
    assert_round_trip(content, text, line_end, legacy=True)


@given(texts(), st.integers(0, 2), line_ends)
def test_windows_1252_is_read_only_where_it_is_allowed(text, marks, line_end):
    text += "é"
    content = "\ufeff".encode() * marks + text.replace("\n", line_end).encode("cp1252")
    assert_round_trip(content, text, line_end, legacy=True)
    with pytest.raises(InputError, match="is not valid UTF-8"):
        decode(content, "f")


def test_a_byte_that_windows_1252_lacks_makes_it_latin_1():
    assert_round_trip(b"a\x80\x81", "a\x80\x81", "\n", legacy=True)


@pytest.mark.parametrize("encoding", UNICODE[1:])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_cut_file_is_refused_at_its_line(encoding, mark):
    with pytest.raises(InputError, match=f"f:3: is not valid {encoding[:6].upper()}"):
        decode(f"{mark}id\n\ufffd\nend".encode(encoding)[:-1], "f", legacy=True)


@pytest.mark.parametrize("content", [b"", *("\ufeff".encode(x) for x in UNICODE)])
def test_an_empty_file_is_empty_and_nothing_is_logged(content, caplog):
    assert (decode(content, "f").text, caplog.text) == ("", "")
