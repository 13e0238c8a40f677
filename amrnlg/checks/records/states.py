"""Fields with no value to copy: booleans, `dontcare` and requests; and an act's own negation."""

from collections.abc import Iterator
from itertools import chain

from amrnlg.checks.fault import MISSING, MOOD, NEGATION, Fault
from amrnlg.checks.records.placement import owning_groups
from amrnlg.checks.records.reading import NEGATIVE_PREFIXES, RecordReading
from amrnlg.checks.records.values import slot_fault
from amrnlg.lexicon.function_words import AUXILIARIES, BE, NEGATORS, STOPS
from amrnlg.lexicon.synonyms import stems
from amrnlg.lexicon.wordlists import word_list, word_table
from amrnlg.records.record import DONTCARE, FALSE, REQUESTED, UNKNOWN, Slot
from amrnlg.text.tokens import Span

_CARING = word_list("record_check.caring")
_INDIFFERENT = word_list("record_check.indifferent")
_CLAUSE_ENDS = word_list("record_check.clause_ends")
_NONE = word_list("record_check.none")
_SORRY = word_list("record_check.sorry")
_ASKING = word_list("record_check.asking")
_FALSE = word_list("record_check.false")
_SCOPES = word_table("record_check.scopes")
_REACH = 7


def state_faults(reading: RecordReading) -> Iterator[Fault]:
    cares = [p for p, word in reading.plain.items() if not _CARING.isdisjoint(stems(word))]
    causes = {p: _negations_before(reading, p, "") or _is_asked(reading, p) for p in cares}
    shrugs = [position for position in cares if causes[position]]
    used = set(chain(*causes.values()))  # the negations that the record accounts for
    yield from _act_faults(reading, used)
    settled = set(used)
    for slot in reading.slots:
        spans, label = owning_groups(reading, slot, reading.labels[slot]), slot.field.label
        state = slot.field.state
        if state and not spans and (state != UNKNOWN or not reading.values):
            yield slot_fault(slot, MISSING, f"unsaid {state}", label, f"'{label}' is missing")
        elif slot.field.is_boolean:
            yield from _boolean_faults(reading, slot, spans, settled, used)
        elif state == DONTCARE and not any(_is_shrugged(reading, span, shrugs) for span in spans):
            message = f"it is not said that '{label}' does not matter"
            yield slot_fault(slot, NEGATION, "shrug", label, message)
        elif state == REQUESTED and _ASKING.isdisjoint(reading.words):
            yield slot_fault(slot, MOOD, "unasked", label, f"'{label}' is not asked for")
    yield from _stray_shrugs(reading, shrugs)
    yield from _stray_negations(reading, used)


def is_negated(reading: RecordReading, span: Span, settled: set[int]) -> bool:
    return _is_prefixed(reading, span) or bool(_negations_of(reading, span) - settled)


def _act_faults(reading: RecordReading, used: set[int]) -> Iterator[Fault]:
    """The first negation is that of "no match", or of "no other"."""
    negations = [p for p, word in reading.plain.items() if word in NEGATORS and p not in used]
    for act in reading.record.acts:
        if act.is_negative and negations:
            used.add(negations.pop(0))
        elif act.is_negative and (_NONE if act.fields else _SORRY).isdisjoint(reading.words):
            message = f"the act '{act.label}' is not negated"
            yield Fault(message, NEGATION, act.label, habit=f"unnegated|{act.label}()")
        for word in _SCOPES.keys() & act.label.split():
            if set(_SCOPES[word]).isdisjoint(reading.words):
                yield Fault(f"'{word}' is missing", MISSING, word, habit=f"unsaid|{act.label}()")
    used.update(p for p in negations if reading.at(p + 1) in ("other", "else", "only", ","))


def _boolean_faults(
    reading: RecordReading, slot: Slot, spans: list[Span], settled: set[int], used: set[int]
) -> Iterator[Fault]:
    if any(o is not slot and o.group is slot.group and o.key == slot.key for o in reading.slots):
        used.update(range(len(reading.words)))  # a choice between yes and no
        return
    plain = [span for span in spans if span.start not in reading.opposites]
    is_false = any(is_negated(reading, span, settled) for span in plain)
    if not plain:
        is_false = not any(is_negated(reading, span, settled) for span in spans)
    used.update(position for span in spans for position in _negations_of(reading, span))
    if is_false != (slot.field.state == FALSE):
        message = f"'{slot.field.label}' is {'' if is_false else 'not '}negated"
        yield Fault(message, NEGATION, slot.field.label, slot.field.name)


def _is_prefixed(reading: RecordReading, span: Span) -> bool:
    word = reading.words[span.start]
    labels = {part for slot in reading.slots for part in slot.field.label.split()}
    return word.startswith(NEGATIVE_PREFIXES) and labels.isdisjoint(stems(word))


def _negations_of(reading: RecordReading, span: Span) -> set[int]:
    """Before it, or after it as in "parking is not available" and "parking: no"."""
    found, after = set(_negations_before(reading, span.start, "no")), span.end
    while reading.at(after) in word_list("record_check.label_ends"):
        after += 1
    if reading.at(after) in BE | {":"} and reading.at(after + 1) in _FALSE:
        found.add(after + 1)
    word = reading.at(after)
    is_negative_end = word[:2] == "un" and word[2:] in word_list("record_check.label_ends")
    return found | ({after} if is_negative_end else set())


def _negations_before(reading: RecordReading, position: int, near_only: str) -> list[int]:
    """The nearest in its clause. The word `near_only` counts only if it is close."""
    for earlier in range(position - 1, max(position - _REACH, -1), -1):
        word = reading.at(earlier)
        if word in _CLAUSE_ENDS:
            break
        if word in NEGATORS or (word, reading.at(earlier + 1)) == ("yet", "to"):
            return [earlier] if word != near_only or position - earlier < 4 else []
    return []


def _is_asked(reading: RecordReading, position: int) -> list[int]:
    """ "Do you care?" needs no negation. It stands for its own."""
    is_inverted = reading.at(position - 2) in AUXILIARIES and reading.at(position - 1) == "you"
    return [position] * is_inverted


def _is_shrugged(reading: RecordReading, span: Span, shrugs: list[int]) -> bool:
    before = range(span.start - 1, max(span.start - 2 * _REACH, -1), -1)
    after = range(span.end, min(span.end + _REACH, len(reading.words)))
    for positions in (before, after):
        for position in positions:
            word = reading.at(position)
            if positions is after and (word == "if" or reading.at(position + 1) == "about"):
                break  # it is about what follows
            if position in shrugs or not _INDIFFERENT.isdisjoint(stems(word)):
                return True
            if word in STOPS:
                break
    return False


def _stray_shrugs(reading: RecordReading, shrugs: list[int]) -> Iterator[Fault]:
    """Not caring needs a `dontcare`, and the field that follows "care about" must be one."""
    free = [slot for slot in reading.slots if slot.field.state in (DONTCARE, UNKNOWN)]
    own = {span.start for slot in free for span in reading.labels[slot]}
    for position in shrugs:
        word = reading.written(position)
        if not free:
            yield Fault(f"'{word}' says of a field that it does not matter", NEGATION, word)
        for later in range(position + 1, min(position + _REACH, len(reading.words))):
            if later in own or reading.at(later) in _CLAUSE_ENDS - {"if"}:
                break
            for slot in reading.slots if free else ():
                if slot not in free and any(span.start == later for span in reading.labels[slot]):
                    message = f"'{slot.field.label}' is said not to matter"
                    yield Fault(message, NEGATION, slot.field.label, slot.field.name)


def _stray_negations(reading: RecordReading, used: set[int]) -> Iterator[Fault]:
    """Only those that bear on a value: "is not delayed"."""
    if any(slot.field.state == UNKNOWN for slot in reading.slots):
        return
    for slot in reading.slots:
        for value in slot.field.values:
            spans = reading.values[value]
            found = [set(_negations_before(reading, s.start, "no")) - used for s in spans]
            is_own = any(reading.at(span.start) == "no" for span in spans)
            if found and all(found) and not is_own and not slot.act.is_negative:
                message = f"'{value}' is negated"
                yield slot_fault(slot, NEGATION, f"negated {slot.act.label}", value, message)
