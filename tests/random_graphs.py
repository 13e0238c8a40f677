"""Seeded random graphs in standard AMR that combine many constructions. Model-written words."""

import random

THINGS = """lantern canoe knife fence goose ticket violin bridge parcel shelf mirror tomato
    passer-by blanket engine bucket loaf cactus""".split()
PEOPLE = "baker girl woman librarian child sailor king".split()
PLACES = "harbor cellar roof market tunnel garden".split()
VERBS = """polish-01 hide-01 buy-01 carry-01 throw-01 see-01 repair-01 pick-up-04 steal-01 draw-01
    zorp-01 cut-01 weigh-01 find-01""".split()
SOLO = "sleep-01 fall-01 arrive-01 vanish-01 melt-01".split()
QUALITIES = "heavy green fragile narrow expensive old noisy".split()
NAMES = ["Žofia", "Ann Lee", "O'Hara", "R2", "Dr. Quill", "U.S.", "No Way"]
NUMBERS = ["1", "2", "14", "2.50", "1,200", "0", "21"]


class RandomGraphs:
    def __init__(self, seed):
        self._rng, self._count = random.Random(seed), 0

    def graph(self):
        self._pools = {}
        if self._chance(0.08):
            return self._node("multi-sentence", snt1=self._main(), snt2=self._main())
        return self._main()

    def _chance(self, share):
        return self._rng.random() < share

    def _pick(self, words):
        """Without repeats in one graph, while there are words left."""
        pool = self._pools.get(id(words)) or self._rng.sample(words, len(words))
        self._pools[id(words)] = pool
        return pool.pop()

    def _node(self, concept, *branches, **roles):
        self._count += 1
        parts = [*branches, *(f":{role} {target}" for role, target in roles.items())]
        return f"(v{self._count} / {concept} {' '.join(parts)})"

    def _some(self, *options):
        return [make() for share, make in options if self._chance(share)]

    def _amount(self):
        number = self._pick(NUMBERS)
        if self._chance(0.7):
            return number
        return self._node(
            self._rng.choice(["more-than", "at-least", "at-most", "about"]), op1=number
        )

    def _hours(self):
        return self._node("temporal-quantity", quant=self._amount(), unit=self._node("hour"))

    def _date(self):
        options = [":month 3 :day 9", ":year 2031 :month 12", ':time "16:45"', ":decade 1970"]
        return self._node("date-entity", self._rng.choice(options))

    def _person(self):
        if self._chance(0.25):
            return self._node(self._rng.choice(["i", "you", "he", "she", "we", "they"]))
        if self._chance(0.3):
            return self._node("person", name=f'"{self._pick(NAMES)}"')
        return self._node(
            self._pick(PEOPLE), *self._some((0.2, lambda: f":quant {self._amount()}"))
        )

    def _thing(self, depth):
        if depth and self._chance(0.1):
            parts = {f"op{n}": self._thing(0) for n in range(1, self._rng.randint(3, 4))}
            return self._node(self._rng.choice(["and", "or"]), **parts)
        count = self._some((0.25, lambda: f":quant {self._amount()}")) or self._some(
            (0.1, lambda: f":plural {self._rng.choice('+-')}"),
            (
                0.1,
                lambda: f":ord {self._node('ordinal-entity', value=self._rng.choice([2, 3, -1]))}",
            ),
        )
        branches = self._some(
            (0.3, lambda: f":mod {self._node(self._pick(QUALITIES), *self._negation(0.15))}"),
            (0.12, lambda: f":poss {self._person()}"),
            (0.08, lambda: f":definite {self._rng.choice('+-')}"),
            (0.1 * depth, lambda: f":location {self._place()}"),
            (
                0.12 * depth,
                lambda: f":ARG1-of {self._node(self._pick(VERBS), ARG0=self._person())}",
            ),
        )
        return self._node(self._pick(THINGS), *count, *branches)

    def _place(self):
        place = self._node(self._pick(PLACES))
        if self._chance(0.5):
            return place
        return self._node(self._rng.choice(["behind", "under", "near", "next-to"]), op1=place)

    def _negation(self, share):
        return [":polarity -"] * self._chance(share)

    def _event(self, depth, subject=None, theme=None):
        if not (subject or theme) and self._chance(0.15):
            return self._node(
                self._pick(QUALITIES), *self._negation(0.2), domain=self._thing(depth)
            )
        roles = {"ARG1": theme or self._thing(depth)}
        verb = self._pick(VERBS if subject or theme or self._chance(0.85) else SOLO)
        if subject or (verb in VERBS and self._chance(0.8)):
            roles = {"ARG0": subject or self._person()} | roles
        branches = self._some(
            (0.12, lambda: f":source {self._node(self._pick(PLACES))}"),
            (0.12, lambda: f":destination {self._node(self._pick(PLACES))}"),
            (0.12, lambda: f":location {self._place()}"),
            (0.08, lambda: f":instrument {self._thing(0)}"),
            (0.08, lambda: f":beneficiary {self._person()}"),
            (0.1, lambda: f":time {self._date()}"),
            (0.06, lambda: f":duration {self._hours()}"),
            (
                0.15 * depth,
                lambda: f":{self._rng.choice(['condition', 'concession'])} {self._event(0)}",
            ),
            (0.07 * depth, lambda: f":ARG1-of {self._node('cause-01', ARG0=self._event(0))}"),
        )
        return self._node(verb, *self._negation(0.2), *branches, **roles)

    def _main(self):
        kind = self._rng.randrange(11)
        if kind == 0:
            modal = self._rng.choice(
                ["possible-01 :ARG1", "obligate-01 :ARG2", "recommend-01 :ARG1"]
            )
            return self._node(f"{modal} {self._event(1)}", *self._negation(0.3))
        if kind == 1:
            subject = self._person()
            inner = self._event(0, subject=subject.split()[0][1:])
            verb = self._rng.choice(["want-01", "try-01", "know-01"])
            return self._node(verb, *self._negation(0.2), ARG0=subject, ARG1=inner)
        if kind == 2:
            return self._node("and", op1=self._event(1), op2=self._event(0))
        if kind == 3:
            return self._node("contrast-01", ARG1=self._event(0), ARG2=self._event(0))
        if kind == 4:
            return self._event(1, subject=self._node("you"))[:-1] + " :mode imperative)"
        if kind == 5:
            return self._event(1)[:-1] + f" :polarity {self._node('amr-unknown')})"
        if kind == 6:
            asked = self._node("amr-unknown")
            counted = self._node(
                self._pick(THINGS), f":{self._rng.choice(['mod', 'quant'])} {asked}"
            )
            return self._event(
                1, **{self._rng.choice(["subject", "theme"]): self._rng.choice([asked, counted])}
            )
        if kind == 7:
            degree, quality = (
                self._node(self._rng.choice(["more", "less"])),
                self._node(self._pick(QUALITIES)),
            )
            return self._node(
                "have-degree-91",
                *self._negation(0.2),
                ARG1=self._thing(1),
                ARG2=quality,
                ARG3=degree,
                ARG4=self._thing(0),
            )
        if kind == 8:
            return (
                self._event(1)[:-1] + f" :tense {self._rng.choice(['past', 'present', 'future'])})"
            )
        return self._event(1)
