"""How often a model swaps from and to: MODEL..."""

import itertools
import re
import sys

import amrnlg

VERBS = ["move-01", "carry-01", "send-01", "haul-01", "ferry-01"]
PLACES = [
    ('(b / bay :name "B12")', '(b2 / bay :name "B1")', "B12", "B1"),
    ('(c / city :name "Örebro")', '(c2 / city :name "Porto")', "Örebro", "Porto"),
    ("(r / room :mod 41)", "(r2 / room :mod 7)", "41", "7"),
    ("(k / kitchen)", "(g / garage)", "kitchen", "garage"),
    ("(j / jetty)", '(i / island :name "Ulva")', "jetty", "Ulva"),
]
FRAMES = [":mode imperative :ARG1 (x / crate)", ":ARG0 (w / worker) :ARG1 (x / box :quant 3)"]


def cases():
    """Each pair of places in both directions, with the two roles written in both orders."""
    for verb, frame, (a, b, a_word, b_word) in itertools.product(VERBS, FRAMES, PLACES):
        for source, target, *words in ((a, b, a_word, b_word), (b, a, b_word, a_word)):
            for roles in itertools.permutations([f":source {source}", f":destination {target}"]):
                yield f"(v / {verb} {frame} {' '.join(roles)})", *words


def follows(text: str, preposition: str, word: str) -> bool:
    return bool(re.search(rf"\b{preposition} (?:(?!from |to )\w+ ){{0,2}}{word}\b", text))


if __name__ == "__main__":
    graphs, sources, targets = zip(*cases())
    for path in sys.argv[1:]:
        counts = dict.fromkeys(["right", "swapped", "neither", "fallback"], 0)
        for (output,), source, target in zip(amrnlg.load(path).outputs(graphs), sources, targets):
            if output.fallback:
                counts["fallback"] += 1
            elif follows(output.text, "from", target) or follows(output.text, "to", source):
                counts["swapped"] += 1
            elif follows(output.text, "from", source) and follows(output.text, "to", target):
                counts["right"] += 1
            else:
                counts["neither"] += 1
        print(path, counts)
