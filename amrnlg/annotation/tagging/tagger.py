"""Parts of speech in context.

Taggers trained on newspapers read "press" and "turn" as nouns and "left" as a verb, so the choice
among a word's possible tags is made here, by rules for commands and telegraphic phrases.
"""

from collections.abc import Sequence

from amrnlg.annotation.tagging import wordclasses as classes
from amrnlg.annotation.tagging.closed_words import closed_tag
from amrnlg.annotation.tagging.context import BOUNDARIES, OBJECT_STARTS, Context, is_past
from amrnlg.annotation.tagging.dictionary import Entry, look_up
from amrnlg.annotation.tagging.tokens import UNTYPED, Names, Token, split
from amrnlg.annotation.tagging.wordclasses import CLOSED_TAGS, NOMINAL, Tag
from amrnlg.lexicon.inflection import word_classes
from amrnlg.lexicon.wordlists import word_list

_SUBJECT_ENDS = frozenset([Tag.NOUN, Tag.NAME, Tag.PRONOUN, Tag.NUMBER, Tag.SIDE])
_PLACINGS = word_list("tagging.placings")


def tag_sentence(sentence: str, names: Names | None = None) -> list[Token]:
    return tag_tokens(split(sentence, names or Names()))


def tag_tokens(tokens: Sequence[Token]) -> list[Token]:
    plain = [t if t.tag == Tag.NAME else Token(t.text, t.word, look_up(t.word).tag) for t in tokens]
    return _Tagger(plain).run()


class _Tagger(Context):
    """One pass from the left. Words to the right still have their out-of-context tags."""

    def run(self) -> list[Token]:
        for position, token in enumerate(self.tokens):
            self.position = position
            if not token.kind:
                if token.word in CLOSED_TAGS:
                    tag = closed_tag(self)
                else:
                    tag = self._opening(token) or self._as_second_verb(self._open(token))
                kind = UNTYPED if tag == Tag.NAME else ""
                token = Token(token.text, token.word, tag, self._lemma(token, tag), kind)
                self.tokens[position] = token
            if token.tag in (Tag.VERB, Tag.BE):
                self.has_verb, self.awaits_verb = True, False
            elif token.tag == Tag.AUXILIARY:
                self.awaits_verb = True
            elif token.tag in BOUNDARIES or token.tag == Tag.RELATIVE:
                self.has_verb = self.awaits_verb = False
        return self.tokens

    def _lemma(self, token: Token, tag: Tag) -> str:
        entry = look_up(token.word)
        if tag in (Tag.VERB, Tag.GERUND, Tag.PARTICIPLE):
            return entry.verb or token.word
        if tag == Tag.NAME:
            return token.text
        if tag == Tag.NOUN:
            return entry.noun
        return "and" if token.word == "&" else classes.PRONOUN_LEMMAS.get(token.word, token.word)

    def _opening(self, token: Token) -> Tag | None:
        if not self.opens_with_capital():
            return None
        entry = look_up(token.word)
        if self.may_be_name() and not entry.usual and (not entry.verb or self.is_finite(1)):
            return Tag.NAME  # "Tom": newspapers never have it in lower case
        is_labelled = self.peek(1).tag in (Tag.NAME, Tag.NUMBER) and self.is_finite(2)
        return Tag.NOUN if entry.usual == "NN" and is_labelled else None  # "Parcel PX1 arrived"

    def _as_second_verb(self, tag: Tag) -> Tag:
        """ "..., but nobody answered", and "eat and drink"."""
        if tag == Tag.PARTICIPLE and self.opens_second_clause():
            start = self.before_subject()
            is_clause = self.peek(start).word == "but" or self.peek(start - 1).word == ","
            return Tag.VERB if is_clause and self.peek(1).word != "by" else tag
        is_second = (self.peek(-2).tag, self.peek(-1).tag) == (Tag.VERB, Tag.CONJUNCTION)
        is_verb = is_second and look_up(self.peek().word).verb == self.peek().word
        return Tag.VERB if tag == Tag.NOUN and self.is_written and is_verb else tag

    def _open(self, token: Token) -> Tag:
        word, entry, before, after = token.word, look_up(token.word), self.before(), self.peek(1)
        if word in classes.RELATORS and after.word in ("to", "from"):
            return Tag.SIDE
        if word == "one" and (after.tag not in (Tag.NOUN, Tag.ADJECTIVE) or self.is_modified()):
            is_label = before.tag == Tag.NOUN and "ADJ" not in word_classes(before.word)
            return Tag.NUMBER if is_label else Tag.NOUN  # "gate one", but "the round one"
        if entry.tag == Tag.ADVERB and self.is_modified() and after.tag in NOMINAL:
            return Tag.ADJECTIVE
        if not entry.verb or entry.noun in classes.PEOPLE or entry.tag in (Tag.NUMBER, Tag.NAME):
            return entry.tag
        return self._verb_or_not(word, entry, before, after)

    def _verb_or_not(self, word: str, entry: Entry, before: Token, after: Token) -> Tag:
        if word in ("located", "situated") and after.tag == Tag.PREPOSITION:
            return Tag.FILLER  # "is located in" says what "is in" does
        if word == "cut" and before.tag in NOMINAL and after.tag not in NOMINAL:
            return Tag.PARTICIPLE
        if word in ("have", "has", "had"):
            skip = after.tag in (Tag.ADVERB, Tag.NEGATION, Tag.PRONOUN)
            verb = self.peek(1 + skip)
            is_perfect = is_past(verb) and verb.tag != Tag.SIDE
            return Tag.AUXILIARY if is_perfect else Tag.VERB
        if entry.verb == word:
            return Tag.VERB if self._is_plain_verb(word, entry, before, after) else entry.tag
        if word.endswith("ing"):
            return self._gerund(entry, before, after)
        if word.endswith("s"):
            return Tag.VERB if self._is_third_person(entry, before, after) else Tag.NOUN
        return self._past(entry, before, after)

    def _is_plain_verb(self, word: str, entry: Entry, before: Token, after: Token) -> bool:
        if before.tag in (Tag.INFINITIVE, Tag.AUXILIARY):
            return True
        if self.is_modified() or (before.tag == Tag.PREPOSITION and after.word != "the"):
            return False
        is_usual, has_object = _is_usually_verb(word, entry), _opens_object(after)
        if before.word in classes.SUBJECTS or before.tag == Tag.RELATIVE:
            return not self.has_verb or is_usual
        if self.awaits_verb and before.tag in _SUBJECT_ENDS:
            return is_usual or has_object or _may_follow_auxiliary(word, after)
        if before.tag in BOUNDARIES or self.peek(-1).word in ("then", "please"):
            return self._is_command(word, entry, is_usual, has_object)
        if before.tag == Tag.NOUN and not self.has_verb and before.lemma != before.word:
            return entry.usual in ("VB", "VBP") and is_usual or has_object
        return before.tag in _SUBJECT_ENDS and _runs_on(word, after, has_object)

    def _is_command(self, word: str, entry: Entry, is_usual: bool, has_object: bool) -> bool:
        after = self.peek(1)
        if after.tag in (Tag.BE, Tag.AUXILIARY, Tag.GENITIVE) or after.word == "of":
            return False
        if has_object or entry.tag == Tag.ADJECTIVE:  # "open the door", but "open door"
            return has_object
        is_placed = after.tag in (Tag.SIDE, Tag.END, Tag.GERUND) or after.word in _PLACINGS
        if is_placed and word not in classes.MOTION_VERBS and "NOUN" in word_classes(word):
            is_usual = False  # "monitor on left"
        is_counted = after.tag == Tag.NUMBER and self.peek(2).tag == Tag.NOUN
        return is_usual or is_counted or word in classes.COMMANDS or after.word in classes.HEADINGS

    def _is_third_person(self, entry: Entry, before: Token, after: Token) -> bool:
        if self.is_modified() or before.tag == Tag.PREPOSITION:
            return False
        if before.tag == Tag.RELATIVE or before.word in ("he", "she", "it", "this", "that", "who"):
            return True
        if after.tag in (Tag.BE, Tag.AUXILIARY) or self.awaits_verb:
            return False
        has_object = after.tag in OBJECT_STARTS and after.word != "that"
        is_usual = entry.usual == "VBZ" and entry.verb not in classes.NOT_COMMANDS
        if before.tag in BOUNDARIES:
            return has_object or (is_usual and after.tag != Tag.END)
        if before.tag not in _SUBJECT_ENDS or self.has_verb:
            return False
        has_subject = before.tag == Tag.NAME or self.has_determiner()
        is_likely = entry.verb in classes.COMMANDS | classes.MOTION_VERBS or after.tag in NOMINAL
        return is_usual or has_object or (has_subject and is_likely and after.tag != Tag.SIDE)

    def _gerund(self, entry: Entry, before: Token, after: Token) -> Tag:
        if before.tag in (Tag.BE, Tag.VERB, Tag.PRONOUN) or after.tag in OBJECT_STARTS:
            return Tag.NOUN if self.is_modified() and after.word == "that" else Tag.GERUND
        if before.tag in (Tag.NOUN, Tag.NAME):
            is_noun = entry.usual == "NN" and after.word not in ("against", "toward", "towards")
            return Tag.NOUN if is_noun and before.word not in classes.PEOPLE else Tag.GERUND
        opens_phrase = self.is_modified() or before.tag in (Tag.END, Tag.PREPOSITION)
        follows_phrase = self.peek(-2).tag == Tag.PREPOSITION and before.tag in NOMINAL
        if after.tag == Tag.NOUN and opens_phrase and not follows_phrase:
            return Tag.ADJECTIVE
        if entry.usual == "NN" or before.tag in (Tag.DETERMINER, Tag.POSSESSIVE):
            return Tag.NOUN
        return Tag.GERUND

    def _past(self, entry: Entry, before: Token, after: Token) -> Tag:
        if entry.usual.startswith("NN") and before.tag != Tag.PRONOUN:  # "ground", "rose"
            return Tag.NOUN
        if before.tag == Tag.AUXILIARY or (self.awaits_verb and before.tag == Tag.PRONOUN):
            return Tag.VERB
        if before.tag == Tag.BE:
            is_state = entry.usual.startswith("JJ") and after.word != "by"
            return Tag.ADJECTIVE if is_state else Tag.PARTICIPLE
        if before.word in classes.SUBJECTS or before.tag in (Tag.RELATIVE, Tag.QUESTION):
            return Tag.PARTICIPLE if self.has_verb else Tag.VERB
        may_end_subject = before.tag in (Tag.NOUN, Tag.NAME, Tag.CONJUNCTION) and not self.has_verb
        if may_end_subject and self._is_active(entry, before, after):
            return Tag.VERB
        if after.tag in NOMINAL - {Tag.SIDE, Tag.NAME} or self.is_modified():
            return Tag.ADJECTIVE
        return Tag.ADJECTIVE if entry.usual.startswith("JJ") else Tag.PARTICIPLE

    def _is_active(self, entry: Entry, before: Token, after: Token) -> bool:
        if entry.verb in ("call", "name"):
            return False
        has_subject = before.tag == Tag.NAME or self.has_determiner()
        is_likely = entry.usual == "VBD" or entry.verb in classes.MOTION_VERBS
        is_likely |= after.tag in (Tag.NUMBER, Tag.NOUN, Tag.ADJECTIVE) or after.word == "."
        return after.tag in OBJECT_STARTS or (has_subject and is_likely)


def _is_usually_verb(word: str, entry: Entry) -> bool:
    is_verb = entry.usual.startswith("VB") or "NOUN" not in word_classes(word)
    return is_verb and word not in classes.NOT_COMMANDS and entry.tag != Tag.ADJECTIVE


def _opens_object(token: Token) -> bool:
    return token.tag in OBJECT_STARTS and token.word not in ("that", "no", "all")


def _may_follow_auxiliary(word: str, after: Token) -> bool:
    return look_up(f"{word}s").usual == "VBZ" or word in classes.COMMANDS or after.word == "?"


def _runs_on(word: str, after: Token, has_object: bool) -> bool:
    """Whether it is a command with no comma before it: "at the lamp turn left"."""
    is_command = word in classes.MOTION_VERBS - {"head"} or word in ("take", "make")
    return is_command and (has_object or after.tag in (Tag.SIDE, Tag.ADVERB) or after.word == "to")
