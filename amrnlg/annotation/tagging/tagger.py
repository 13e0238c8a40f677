"""Parts of speech in context.

Taggers trained on newspapers read "press" and "turn" as nouns and "left" as a verb, so the choice
among a word's possible tags is made here, by rules for commands and telegraphic phrases.
"""

from collections.abc import Mapping, Sequence

from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.dictionary import Entry, look_up
from amrnlg.annotation.tagging.tokens import UNTYPED, Names, Token, split
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, NOMINAL, NOUN_PHRASE_STARTS, Tag
from amrnlg.corpus import refcoco
from amrnlg.lexicon.inflection import word_classes

_OBJECT_STARTS = frozenset([Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN, Tag.NAME])
_SUBJECT_ENDS = frozenset([Tag.NOUN, Tag.NAME, Tag.PRONOUN, Tag.NUMBER, Tag.SIDE])
_MODIFIED_BY = frozenset([Tag.DETERMINER, Tag.POSSESSIVE, Tag.GENITIVE, Tag.ADJECTIVE])
_BOUNDARIES = frozenset([Tag.END, Tag.COMMA, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.GREETING])
_SUBJECT_PRONOUNS = frozenset(["i", "you", "he", "she", "it", "we", "they"])
_CLAUSE_PREPOSITIONS = frozenset(["until", "till", "til", "before", "after", "since", "once", "as"])
_PLACINGS = frozenset(["on", "in", "at", "with", "behind", "under", "near", "next", "closest"])
_EDGE = Token("", "", Tag.END)


def tag_sentence(sentence: str, names: Names | None = None) -> list[Token]:
    return tag_tokens(split(sentence, names or Names()))


def tag_tokens(tokens: Sequence[Token], fixed: Mapping[int, Tag] | None = None) -> list[Token]:
    """`fixed` gives the tags that are known already, by position."""
    return _Tagger(tokens).run(fixed or {})


class _Tagger:
    """One pass from the left. Words to the right still have their out-of-context tags."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = [
            t if t.tag == Tag.NAME else Token(t.text, t.word, look_up(t.word).tag) for t in tokens
        ]
        self._index = 0
        self._has_verb = False  # in the clause so far
        self._awaits_verb = False  # an auxiliary has come, and its verb has not

    def run(self, fixed: Mapping[int, Tag]) -> list[Token]:
        for index, token in enumerate(self._tokens):
            self._index = index
            if not token.kind:
                tag = self._closed(token) if token.word in CLOSED_TAGS else self._open(token)
                tag = fixed.get(index, tag)
                kind = UNTYPED if tag == Tag.NAME else ""
                token = Token(token.text, token.word, tag, self._lemma(token, tag), kind)
                self._tokens[self._index] = token
            if token.tag in (Tag.VERB, Tag.BE):
                self._has_verb, self._awaits_verb = True, False
            elif token.tag == Tag.AUXILIARY:
                self._awaits_verb = True
            elif token.tag in _BOUNDARIES or token.tag == Tag.RELATIVE:
                self._has_verb = self._awaits_verb = False
        return self._tokens

    def _at(self, offset: int) -> Token:
        index = self._index + offset
        return self._tokens[index] if 0 <= index < len(self._tokens) else _EDGE

    def _before(self) -> Token:
        """The word before, not counting those that may stand between a subject and its verb."""
        offset = -1
        while self._at(offset).tag in (Tag.ADVERB, Tag.NEGATION, Tag.FILLER):
            offset -= 1
        return self._at(offset)

    def _lemma(self, token: Token, tag: Tag) -> str:
        entry = look_up(token.word)
        if tag in (Tag.VERB, Tag.GERUND, Tag.PARTICIPLE):
            return entry.verb or token.word
        if tag == Tag.NAME:
            return token.text
        if tag == Tag.NOUN:
            return entry.noun
        return "and" if token.word == "&" else classes.PRONOUN_LEMMAS.get(token.word, token.word)

    def _closed(self, token: Token) -> Tag:
        word, tag, before, after = token.word, token.tag, self._at(-1), self._at(1)
        following = look_up(after.word)
        if word in classes.RELATORS and after.word in ("to", "from", "of"):
            return Tag.SIDE
        if word == "to" and self._is_infinitive(before, after):
            return Tag.INFINITIVE
        if word == "there" and Tag.BE in (after.tag, before.tag):
            is_place = after.tag == Tag.END or before.tag == Tag.PREPOSITION
            is_place |= before.tag == Tag.NOUN and self._has_determiner()
            return tag if is_place else Tag.EXISTENTIAL
        if word == "there" and (after.word == "'s" or self._at(2).word == "be"):
            return Tag.EXISTENTIAL
        if word == "'s" and before.tag not in NOMINAL:
            return Tag.BE
        if word in _CLAUSE_PREPOSITIONS and self._clause_follows():
            return Tag.SUBORDINATOR
        if word == "that" and before.tag != Tag.PREPOSITION:
            if before.word == "so" or (before.tag == Tag.VERB and self._clause_follows()):
                return Tag.SUBORDINATOR
            opens_clause = following.verb or after.tag not in NOMINAL - {Tag.NAME}
            if (
                opens_clause
                and after.word not in classes.COLOURS
                and (self._before().tag in NOMINAL or before.word == ",")
            ):
                return Tag.RELATIVE
        if word in ("which", "who") and (self._opens_sentence() or before.tag == Tag.VERB):
            return Tag.QUESTION
        if word == "sorry" and self._before().tag == Tag.BE:
            return Tag.ADJECTIVE
        if word == "or" and after.word == "not" and self._at(2).tag in _BOUNDARIES:
            return Tag.FILLER
        if word == "not" and before.tag == Tag.FILLER and before.word == "or":
            return Tag.FILLER
        if word == "when" and after.tag in (Tag.BE, Tag.AUXILIARY):
            return Tag.QUESTION
        if word == "where" and before.tag == Tag.NOUN:
            return Tag.RELATIVE
        if word in ("this", "that", "these", "those", "her"):
            is_subject = following.usual == "VBZ"
            return tag if after.tag in NOMINAL and not is_subject else Tag.PRONOUN
        if word == "no" and after.tag not in NOMINAL:
            return Tag.GREETING
        if word == "can" and before.tag in (*_MODIFIED_BY, Tag.SIDE, Tag.PREPOSITION):
            return Tag.NOUN
        if word == "can" and after.tag in (Tag.PREPOSITION, Tag.END):
            return Tag.NOUN
        if word == "do" and (self._awaits_verb or before.tag == Tag.INFINITIVE):
            return Tag.VERB
        if word == "like" and (self._awaits_verb or before.word in _SUBJECT_PRONOUNS):
            return Tag.VERB
        if word == "left" and before.word in ("i", "he", "she", "we", "they", "has", "have"):
            return Tag.VERB
        if word in ("up", "down") and before.tag != Tag.NOUN and after.tag == Tag.DETERMINER:
            is_path = before.lemma in classes.MOTION_VERBS or before.tag != Tag.VERB
            return Tag.PREPOSITION if is_path else tag
        if word == "around" and after.tag in NOUN_PHRASE_STARTS:
            return Tag.PREPOSITION
        if tag == Tag.ADVERB and before.tag == Tag.DETERMINER and after.tag == Tag.NOUN:
            return Tag.ADJECTIVE
        return tag

    def _opens_sentence(self) -> bool:
        offset = -1 - (self._at(-1).tag == Tag.PREPOSITION)  # "in which area"
        return self._at(offset).tag in (Tag.END, Tag.FILLER)

    def _is_infinitive(self, before: Token, after: Token) -> bool:
        entry = look_up(after.word)
        if after.word in ("be", "do"):
            return True
        if entry.verb != after.word or after.word in CLOSED_TAGS:
            return False
        is_verb = entry.usual in ("VB", "VBP") and after.word not in classes.NOT_COMMANDS
        is_command = after.word in classes.COMMANDS and before.lemma not in classes.MOTION_VERBS
        return is_verb or is_command or self._at(2).tag in _OBJECT_STARTS

    def _clause_follows(self) -> bool:
        if self._at(1).word in (*_SUBJECT_PRONOUNS - {"it"}, "there"):
            return True
        offset = 1
        while self._at(offset).tag in NOUN_PHRASE_STARTS:
            offset += 1
            usual = look_up(self._at(offset).word).usual
            if usual in ("VBZ", "VBD", "MD") or self._at(offset).tag == Tag.BE:
                return True
        return False

    def _open(self, token: Token) -> Tag:
        word, entry, before, after = token.word, look_up(token.word), self._before(), self._at(1)
        if word in classes.RELATORS and after.word in ("to", "from"):
            return Tag.SIDE
        if word == "one" and (after.tag not in (Tag.NOUN, Tag.ADJECTIVE) or self._is_modified()):
            is_label = before.tag == Tag.NOUN and "ADJ" not in word_classes(before.word)
            return Tag.NUMBER if is_label else Tag.NOUN  # "gate one", but "the round one"
        if entry.tag == Tag.ADVERB and self._is_modified() and after.tag in NOMINAL:
            return Tag.ADJECTIVE
        if not entry.verb or entry.noun in refcoco.PEOPLE or entry.tag in (Tag.NUMBER, Tag.NAME):
            return entry.tag
        if word in ("located", "situated") and after.tag == Tag.PREPOSITION:
            return Tag.FILLER  # "is located in" says what "is in" does
        if word == "cut" and before.tag in NOMINAL and after.tag not in NOMINAL:
            return Tag.PARTICIPLE
        if word in ("have", "has", "had"):
            skip = after.tag in (Tag.ADVERB, Tag.NEGATION, Tag.PRONOUN)
            verb = self._at(1 + skip)
            is_perfect = look_up(verb.word).usual in ("VBN", "VBD") and verb.tag != Tag.SIDE
            return Tag.AUXILIARY if is_perfect else Tag.VERB
        if entry.verb == word:
            return Tag.VERB if self._is_plain_verb(word, entry, before, after) else entry.tag
        if word.endswith("ing"):
            return self._gerund(entry, before, after)
        if word.endswith("s"):
            return Tag.VERB if self._is_third_person(entry, before, after) else Tag.NOUN
        return self._past(entry, before, after)

    def _is_modified(self) -> bool:
        return self._at(-1).tag in _MODIFIED_BY

    def _is_plain_verb(self, word: str, entry: Entry, before: Token, after: Token) -> bool:
        if before.tag in (Tag.INFINITIVE, Tag.AUXILIARY):
            return True
        if self._is_modified() or (before.tag == Tag.PREPOSITION and after.word != "the"):
            return False
        is_usual = entry.usual.startswith("VB") or "NOUN" not in word_classes(word)
        is_usual &= word not in classes.NOT_COMMANDS and entry.tag != Tag.ADJECTIVE
        has_object = after.tag in _OBJECT_STARTS and after.word not in ("that", "no", "all")
        if before.word in _SUBJECT_PRONOUNS or before.tag == Tag.RELATIVE:
            return not self._has_verb or is_usual
        if self._awaits_verb and before.tag in _SUBJECT_ENDS:
            is_usual |= look_up(f"{word}s").usual == "VBZ" or word in classes.COMMANDS
            return is_usual or has_object or after.word == "?"
        if before.tag in _BOUNDARIES or self._at(-1).word in ("then", "please"):
            if after.tag in (Tag.BE, Tag.AUXILIARY, Tag.GENITIVE) or after.word == "of":
                return False
            is_counted = after.tag == Tag.NUMBER and self._at(2).tag == Tag.NOUN
            is_command = word in classes.COMMANDS
            if entry.tag == Tag.ADJECTIVE:  # "open the door", but "open door"
                return has_object
            is_placed = after.tag in (Tag.SIDE, Tag.END, Tag.GERUND) or after.word in _PLACINGS
            if is_placed and word not in classes.MOTION_VERBS and "NOUN" in word_classes(word):
                is_usual = False  # "monitor on left"
            return (
                is_usual or is_command or has_object or is_counted or after.word in classes.HEADINGS
            )
        if before.tag == Tag.NOUN and not self._has_verb and before.lemma != before.word:
            return entry.usual in ("VB", "VBP") and is_usual or has_object
        # Commands run on without a comma: "at the lamp turn left".
        is_command = word in classes.MOTION_VERBS - {"head"} or word in ("take", "make")
        goes_on = has_object or after.tag in (Tag.SIDE, Tag.ADVERB) or after.word == "to"
        return is_command and goes_on and before.tag in _SUBJECT_ENDS

    def _is_third_person(self, entry: Entry, before: Token, after: Token) -> bool:
        if self._is_modified() or before.tag == Tag.PREPOSITION:
            return False
        if before.tag == Tag.RELATIVE or before.word in ("he", "she", "it", "this", "that", "who"):
            return True
        if after.tag in (Tag.BE, Tag.AUXILIARY) or self._awaits_verb:
            return False
        has_object = after.tag in _OBJECT_STARTS and after.word != "that"
        is_usual = entry.usual == "VBZ" and entry.verb not in classes.NOT_COMMANDS
        if before.tag in _BOUNDARIES:
            return has_object or (is_usual and after.tag != Tag.END)
        if before.tag not in _SUBJECT_ENDS or self._has_verb:
            return False
        has_subject = before.tag == Tag.NAME or self._has_determiner()
        is_likely = entry.verb in classes.COMMANDS | classes.MOTION_VERBS or after.tag in NOMINAL
        return is_usual or has_object or (has_subject and is_likely and after.tag != Tag.SIDE)

    def _has_determiner(self) -> bool:
        """Whether the clause so far is one full noun phrase, as a telegraphic one is not."""
        offset = -1
        while self._at(offset).tag in NOMINAL:
            offset -= 1
        if self._at(offset).tag == Tag.SUBORDINATOR:
            return True
        is_first = self._at(offset - 1).tag in _BOUNDARIES
        return is_first and self._at(offset).tag in (Tag.DETERMINER, Tag.POSSESSIVE)

    def _gerund(self, entry: Entry, before: Token, after: Token) -> Tag:
        if before.tag in (Tag.BE, Tag.VERB, Tag.PRONOUN) or after.tag in _OBJECT_STARTS:
            return Tag.NOUN if self._is_modified() and after.word == "that" else Tag.GERUND
        if before.tag in (Tag.NOUN, Tag.NAME):
            is_noun = entry.usual == "NN" and after.word not in ("against", "toward", "towards")
            return Tag.NOUN if is_noun and before.word not in refcoco.PEOPLE else Tag.GERUND
        opens_phrase = self._is_modified() or before.tag in (Tag.END, Tag.PREPOSITION)
        follows_phrase = self._at(-2).tag == Tag.PREPOSITION and before.tag in NOMINAL
        if after.tag == Tag.NOUN and opens_phrase and not follows_phrase:
            return Tag.ADJECTIVE
        if entry.usual == "NN" or before.tag in (Tag.DETERMINER, Tag.POSSESSIVE):
            return Tag.NOUN
        return Tag.GERUND

    def _past(self, entry: Entry, before: Token, after: Token) -> Tag:
        if entry.usual.startswith("NN") and before.tag != Tag.PRONOUN:  # "ground", "rose"
            return Tag.NOUN
        if before.tag == Tag.AUXILIARY or (self._awaits_verb and before.tag == Tag.PRONOUN):
            return Tag.VERB
        if before.tag == Tag.BE:
            is_state = entry.usual.startswith("JJ") and after.word != "by"
            return Tag.ADJECTIVE if is_state else Tag.PARTICIPLE
        if before.word in _SUBJECT_PRONOUNS or before.tag in (Tag.RELATIVE, Tag.QUESTION):
            return Tag.PARTICIPLE if self._has_verb else Tag.VERB
        is_naming = entry.verb in ("call", "name")
        if before.tag in (Tag.NOUN, Tag.NAME, Tag.CONJUNCTION) and not self._has_verb:
            has_subject = before.tag == Tag.NAME or self._has_determiner()
            is_active = entry.usual == "VBD" or entry.verb in classes.MOTION_VERBS
            is_active |= after.tag in (Tag.NUMBER, Tag.NOUN, Tag.ADJECTIVE) or after.word == "."
            if not is_naming and (after.tag in _OBJECT_STARTS or (has_subject and is_active)):
                return Tag.VERB
        if after.tag in NOMINAL - {Tag.SIDE, Tag.NAME} or self._is_modified():
            return Tag.ADJECTIVE
        return Tag.ADJECTIVE if entry.usual.startswith("JJ") else Tag.PARTICIPLE
