"""The dictionary gives what lemminflect's own functions do, though it reads the files itself."""

import lemminflect
import pytest

from amrnlg.lexicon.dictionary import form_entry, lemma_entry
from amrnlg.lexicon.tables import lines

# An auxiliary, an override, an apostrophe, capitals, and texts that no line starts with.
AWKWARD = ["be", "can", "dare", "all", "abdomen", "'ll", "o'clock", "Goose", "FLY", "be,aux", ""]


@pytest.fixture(scope="module")
def words():
    return [*AWKWARD, *(line.partition("\t")[0] for line in lines("usage")[::5])]


def test_lemmas_are_the_librarys(words):
    for word in words:
        assert [*lemma_entry(word).items()] == sorted(
            lemminflect.getAllLemmas(word.lower()).items()
        )


def test_forms_are_the_librarys(words):
    for word in words:
        assert form_entry(word) == lemminflect.getAllInflections(word)
