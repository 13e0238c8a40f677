"""Which piece of a row says each choice, boolean or zero; and which fields need no words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from amrnlg.phrasebook.alignment import Keys
from amrnlg.phrasebook.book import Silent
from amrnlg.phrasebook.cutting import Owners, Piece
from amrnlg.phrasebook.evidence import LIKELY, SURE, Evidence, bits, rows_by, surprise
from amrnlg.phrasebook.facts import ACT, Condition, Conditions, all_hold, keys_in
from amrnlg.phrasebook.rows import Row

Sayers = list[tuple[Piece, float]]  # with the weight of the evidence
Found = list[tuple[Sequence[Piece], str, Sayers]]  # a row's pieces, and one of its worded fields
Verdicts = dict[tuple[str, str], Counter[str]]  # by field and class: said, guessed or unsaid
_EXCEPTIONS, _TELLING, _FEWEST_SILENT = 0.3, 2.5, 3


def attribute(rows: Sequence[Sequence[Piece]], owners: Owners, evidence: Evidence) -> Silent:
    """Fills in each piece's `says`. A worded field that nothing says joins its row's `missing`."""
    pieces = [piece for own in rows for piece in own]
    rows_of = rows_by((piece.keys, piece.row.number) for piece in pieces)
    found: Found = [
        (own, key, _sayers(own, key, rows_of, owners, evidence))
        for own in rows
        for key in sorted(own[0].row.worded - {ACT})
    ]
    silent = _elect(found, Counter(piece.keys for piece in pieces), evidence)
    for own in rows:
        own[0].says.update(own[0].row.worded & {ACT})
        slots = {word.subject for piece in own for word in piece.words}
        for piece in own:
            piece.says.update(t for word in piece.words for t in word.twins if t not in slots)
    return silent + list(_silent_values([own[0].row for own in rows], evidence))


def _elect(found: Found, counts: Counter[Keys], evidence: Evidence) -> Silent:
    """Gives each field to one of its sayers, unless it needs no words."""
    votes = Counter((key, sayers[0][0].keys) for _, key, sayers in found if sayers)
    moot = dict(_moot_fields(found, evidence))
    found = [f for f in found if f[1] not in moot or not moot[f[1]].holds(f[0][0].row.facts)]
    verdicts: Verdicts = defaultdict(Counter)
    for own, key, sayers in found:
        # A piece that says a field in most of its rows says it in all.
        sayers.sort(key=lambda each: 2 * votes[key, each[0].keys] <= counts[each[0].keys])
        verdict = "unsaid" if not sayers else "said" if sayers[0][1] >= _TELLING else "guessed"
        verdicts[key, own[0].row.facts[key]][verdict] += 1
    silent = _silent_classes(verdicts, evidence) + [(k, (c,)) for k, c in moot.items()]
    for own, key, sayers in found:
        row = own[0].row
        if not any(name == key and all_hold(when, row.facts) for name, when in silent):
            _settle(own, key, sayers, verdicts[key, row.facts[key]], votes)
    return silent


def _moot_fields(found: Found, evidence: Evidence) -> Iterator[tuple[str, Condition]]:
    """Those unsaid whatever their value, as how a bill is paid is when nothing is owed."""
    unsaid: Counter[str] = Counter()
    for pieces, key, sayers in found:
        unsaid[key] |= (not sayers) << pieces[0].row.number
    for key, rows in unsaid.items():
        given = evidence.given[key]
        is_mixed = len(evidence.seen(key, rows).classes) > 1
        for weight, condition, _ in evidence.reasons(rows, given)[:1] * is_mixed:
            is_most = 2 * rows.bit_count() > evidence.meeting([condition], given).bit_count()
            if weight > SURE and is_most and key not in keys_in(condition.subject):
                yield key, condition


def _settle(
    pieces: Sequence[Piece],
    key: str,
    sayers: Sayers,
    verdicts: Counter[str],
    votes: Counter[tuple[str, Keys]],
) -> None:
    row = pieces[0].row
    if sayers:
        piece, weight = sayers[0]
        piece.says.add(key)
        # Where many rows have plain words for it, one with none has more likely left it out.
        is_usually_plain = verdicts["said"] >= max(20, 0.7 * verdicts.total())
        piece.is_sound &= weight >= _TELLING or not is_usually_plain or piece.fields == {key}
    elif any(votes[key, piece.keys] for piece in pieces):
        row.conflict = f"has words that other rows have for another value of '{key}'"
    else:
        row.missing.add(key)


def _sayers(
    pieces: Sequence[Piece], key: str, rows_of: dict[Keys, int], owners: Owners, evidence: Evidence
) -> Sayers:
    """The likeliest first. A piece that rows with another value also have cannot be the one."""
    row, found = pieces[0].row, []
    meeting = evidence.classes[key][row.facts[key]]
    # Rows that lack the field say nothing of which value a piece goes with.
    rivals = evidence.given[key] if evidence.given[key] != meeting else evidence.all
    exceptions = min(_EXCEPTIONS, (1 - meeting.bit_count() / len(evidence.facts)) / 2)
    for place, piece in enumerate(pieces):
        rows = rows_of[piece.keys]
        count = rows.bit_count()
        if (rows & ~meeting).bit_count() > min(exceptions * count, 1 + count / 12):
            piece.is_sound &= key not in piece.says
            continue
        context = evidence.meeting(map(Condition, piece.fields - {key}), rivals)
        owned = (owners.owner(row, word) for word in piece.words)
        weight = surprise(rows, meeting, context) * (count > 1)
        weight += sum(share for owner, share in owned if owner == key)
        is_opening = not place and evidence.given[key] == evidence.all
        rank = 3 * weight + _TELLING if is_opening else weight + _TELLING * (not piece.fields)
        found.append((key not in piece.says, -rank, place, weight))
    sayers = [(pieces[place], weight) for *_, place, weight in sorted(found)]
    if len(sayers) > 1 and key in sayers[0][0].says and 2 * sayers[0][1] < sayers[1][1]:
        # It was cut out for a word that goes with the field by chance, and other words say it.
        sayers.pop(0)[0].is_sound = False
    return sayers


def _silent_classes(verdicts: Verdicts, evidence: Evidence) -> Silent:
    """Such as a boolean that is said only when it is true."""
    silent: Silent = []
    for key in sorted({key for key, _ in verdicts}):
        counts = {name: found for (other, name), found in verdicts.items() if other == key}
        total = sum(counts.values(), Counter())
        names = {name for name, found in counts.items() if found["unsaid"] > max(found["said"], 1)}
        no = counts.get("no", Counter())  # what is false most often goes without saying
        names.update(["no"] * (no["unsaid"] >= max(_FEWEST_SILENT, no["said"] / 2)))
        said, count = total["said"], total.total()
        is_varied = count == evidence.given[key].bit_count() and len(evidence.classes[key]) > 1
        is_unsaid = total["unsaid"] > 2 * said or (count >= 15 and not said)
        if is_varied and (names == counts.keys() or is_unsaid) and 5 * said < count:
            silent.append((key, ()))
        elif names:
            silent.append((key, (Condition(key, frozenset(names)),)))
    return silent


def _silent_values(rows: Sequence[Row], evidence: Evidence) -> Iterator[tuple[str, Conditions]]:
    """An id that no row says; a wind speed that rows leave out when it is low."""
    for key, given in evidence.given.items():
        lacking = [row for row in rows if key in row.missing - row.worded]
        found = bits(row.number for row in lacking)
        # Else the rows do say it, in a way that is not understood.
        if len(lacking) < max(_FEWEST_SILENT, 2 * sum(bool(row.strays) for row in lacking)):
            continue
        reasons = evidence.reasons(found, given)
        when = tuple(reason.condition for reason in reasons if reason.weight > LIKELY)
        when = () if len(lacking) >= 0.9 * given.bit_count() else when
        if len(lacking) >= 0.9 * evidence.meeting(when, given).bit_count():
            yield key, when
            for row in lacking:
                row.missing.remove(key)
