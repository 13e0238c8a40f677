"""Whether each value is said of its own field, and of its own group."""

from collections.abc import Iterator

from amrnlg.checks.fault import ROLE, Fault
from amrnlg.checks.records.reading import RecordReading
from amrnlg.checks.records.values import slot_fault
from amrnlg.lexicon.function_words import ARTICLES, BE, STOPS
from amrnlg.lexicon.wordlists import PREPOSITIONS, word_list
from amrnlg.records.record import UNKNOWN, Group, Slot
from amrnlg.text.amounts import CURRENCY_SIGNS
from amrnlg.text.tokens import Span

_LINKS = word_list("record_check.links") | {*CURRENCY_SIGNS.values()}
_BREAKS = word_list("record_check.breaks")


def cue_before(reading: RecordReading, span: Span) -> str:
    """The word that introduces a value: "near", or "number" in "number is 123"."""
    position = span.start - 1
    while reading.at(position) in ARTICLES | BE | {":"}:
        position -= 1
    return reading.at(position)


def placement_faults(reading: RecordReading) -> Iterator[Fault]:
    for slot in reading.slots:
        for value in slot.field.values:
            spans = reading.values[value]
            if not spans or value in reading.worded:
                continue
            rivals = [_other_field(reading, slot, value, span) for span in spans]
            if all(rivals):
                message = f"'{value}' reads as the '{rivals[0]}', not the '{slot.key}'"
                yield slot_fault(slot, ROLE, f"as {rivals[0]}", value, message)
    for act in reading.record.acts:
        yield from _group_faults(reading, act)


def _other_field(reading: RecordReading, slot: Slot, value: str, span: Span) -> str:
    own = reading.labels[slot]
    if any(_follows(reading, label, span) for label in own):
        return ""
    is_owner = cue_before(reading, span) == "of" and reading.at(span.end) in BE
    if slot.field.label == "name" and is_owner:  # "the address of Bix is"
        return ""
    fields = reading.style.cues.get(cue_before(reading, span), [slot.key])
    if slot.key not in fields and slot.key in reading.style.fields:
        if not any(other.key in fields and value in other.field.values for other in reading.slots):
            return fields[0]
    if any(_precedes(reading, span, label) for label in own):
        return ""
    return _neighbouring_field(reading, slot, span) or _waiting_field(reading, slot, span)


def _neighbouring_field(reading: RecordReading, slot: Slot, span: Span) -> str:
    """One whose label is beside the value, and has no value of its own there."""
    for other in reading.slots:
        is_valued = other.field.values or other.field.state == UNKNOWN
        if other.field.label == slot.field.label or not is_valued:
            continue
        for label in set(reading.labels[other]).difference(reading.labels[slot]):
            is_before = slot.field.label != "name" and _precedes(reading, span, label)
            is_next = is_before or _follows(reading, label, span)
            if is_next and not _has_its_value(reading, other, label):
                return other.key
    return ""


def _waiting_field(reading: RecordReading, slot: Slot, span: Span) -> str:
    """In "the postcode for Bix is 415", the label is far from the "is" that ends its wait."""
    start = max((p for p in range(span.start) if reading.at(p) in STOPS), default=0)
    if reading.at(span.start - 1) not in BE or slot.field.label == "name":
        return ""
    if any(start <= label.start < span.start for label in reading.labels[slot]):
        return ""
    for other in reading.slots:
        places = [place.start for value in other.field.values for place in reading.values[value]]
        for label in reading.labels[other] if places and min(places) > span.start else ():
            is_subject = reading.at(label.start - 1) == "the" and label.start - 1 <= start + 1
            if is_subject and label.start < span.start and reading.words[label.start] in other.key:
                return other.key
    return ""


def _follows(reading: RecordReading, label: Span, value: Span) -> bool:
    between = range(label.end, value.start)
    return label.end <= value.start and all(reading.at(position) in _LINKS for position in between)


def _precedes(reading: RecordReading, value: Span, label: Span) -> bool:
    """As in "moderate price"; but a preposition goes with what follows it."""
    return value.end == label.start and reading.words[label.start] not in PREPOSITIONS


def _has_its_value(reading: RecordReading, slot: Slot, label: Span) -> bool:
    """As "range" has in "moderate price range", though "price" comes between."""
    start = label.start
    while any(span.end == start for span in reading.labels[slot]):
        start -= 1
    starts = [start, *[start - 1] * (reading.at(start - 1) not in _LINKS | _BREAKS)]
    is_noun = reading.words[label.start] not in PREPOSITIONS
    return any(
        _follows(reading, label, span) or (is_noun and span.end in starts)
        for other in reading.slots
        if other.field.label == slot.field.label
        for value in other.field.values
        for span in reading.values[value]
    )


def _group_faults(reading: RecordReading, parent: Group) -> Iterator[Fault]:
    """A value belongs to the group that was last named before it, or that it stands in front of."""
    groups = parent.groups
    for group in groups:
        yield from _group_faults(reading, group)
    if len(groups) < 2 or "respectively" in reading.words:
        return
    places = _places(reading, groups)
    for slot in reading.slots:
        anchors = [span for span, group in places if group is slot.group]
        for value in slot.field.values if anchors else ():
            spans = reading.values[value]
            is_common = all(any(value in f.values for f in g.fields) for g in groups)
            if spans and not is_common and spans != anchors:
                if all(_owner(reading, places, span) is not slot.group for span in spans):
                    message = f"'{value}' is said of the wrong one"
                    yield slot_fault(slot, ROLE, "group", value, message)


def owning_groups(reading: RecordReading, slot: Slot, spans: list[Span]) -> list[Span]:
    """Those of `spans` that are said of the slot's own group."""
    places = _places(reading, slot.act.groups)
    is_common = all(slot.field in group.fields for group in slot.act.groups)
    if is_common or all(group is not slot.group for _, group in places):
        return spans
    return [span for span in spans if _owner(reading, places, span) is slot.group]


def _places(reading: RecordReading, groups: tuple[Group, ...]) -> list[tuple[Span, Group]]:
    """Where each is named: by its own label, its rank, its name, or a value that is its own."""
    ranks = [n for n in reading.numbers if n.is_ordinal and reading.at(n.span.start)]
    is_ranked = [rank.value for rank in ranks] == [*range(1, len(groups) + 1)]
    labels, places = [group.label for group in groups], []
    for index, group in enumerate(groups):
        is_labelled = group.label and labels.count(group.label) == 1
        spans = reading.find_group(group.label) if is_labelled else []
        spans = spans or ([ranks[index].span] if is_ranked else _own_value(reading, group, groups))
        places += [(span, group) for span in spans]
    return sorted(places, key=lambda place: place[0])


def _own_value(reading: RecordReading, group: Group, groups: tuple[Group, ...]) -> list[Span]:
    others = {v for other in groups if other is not group for f in other.fields for v in f.values}
    found = [
        (field.label != "name", spans[0].start, spans)
        for field in group.fields
        for value in field.values
        if value not in others and (spans := reading.values[value])
    ]
    return min(found)[2] if found else []


def _owner(reading: RecordReading, places: list[tuple[Span, Group]], span: Span) -> Group:
    before = [group for place, group in places if place.start < span.start]
    for place, group in places:
        between = [reading.at(position) for position in range(span.end, place.start)]
        if place.start >= span.end and len(between) < 5 and _BREAKS.isdisjoint(between):
            if ARTICLES.isdisjoint(between) or "for" in between or not before:
                return group
    return before[-1] if before else places[0][1]
