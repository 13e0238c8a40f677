import numpy as np

from amrnlg.amr.notation import parse_graph
from amrnlg.generation.actions import FORM_COUNT, IMPOSSIBLE
from amrnlg.generation.costs import WordClasses, graph_costs
from amrnlg.generation.search import beam_search
from amrnlg.lexical.abstraction import abstract
from amrnlg.lexical.lexicon import Lexicon
from amrnlg.lexical.vocabulary import BOS, EOS, Vocabulary

GREETING = ("hi", "and", "welcome", "you", "can", "ask", "me", "about", "any", "inn", "in", "town")


class HalfLearntGreeting:
    """Knows each next word of the greeting, but slightly prefers to stop after the first."""

    def __init__(self):
        self.words = Vocabulary().grown(GREETING)
        path = [BOS, *(self.words[word] for word in GREETING), EOS]
        self.table = np.full((len(self.words), len(self.words) + FORM_COUNT), IMPOSSIBLE)
        self.table[path[:-1], path[1:]] = np.log(0.4)
        self.table[path[1], EOS] = np.log(0.5)

    def max_steps(self, items):
        return 20

    def begin(self, graphs):
        return self

    def step(self, previous):
        return self.table[previous]

    def select(self, graphs, parents):
        pass


def best_wording(extra_tokens):
    network, items = HalfLearntGreeting(), abstract(parse_graph("(h / hello)"))
    lexicon = Lexicon({"hello": [9, 0]}, length_line=[12.0, 0.0], extra_tokens=extra_tokens)
    costs, classes = graph_costs(items, lexicon), WordClasses(network.words)
    return beam_search(network, [items], [costs], classes, width=1, count=1)[0][0].template


def test_a_set_phrase_is_not_cut_short():
    assert best_wording({}) == GREETING[:1]
    assert best_wording({"hello": 10}) == GREETING
