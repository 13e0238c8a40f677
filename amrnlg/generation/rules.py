"""The grammar's sentence for a graph, with all that is doubtful about it."""

from amrnlg.checks.checker import find_faults
from amrnlg.checks.fault import FORM, ROLE, Fault
from amrnlg.generation.output import Output
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.sentences import word_graph
from amrnlg.graph.tree import Node


def rule_output(graph: Node) -> Output:
    meaning = Meaning(graph)
    if not (text := word_graph(meaning)):
        return Output("", 0.0, (), (), (Fault("the graph is empty", FORM),))
    faults = [Fault(f"the role :{name} is unknown", ROLE, name) for name in meaning.unknown_roles]
    faults += find_faults(Meaning(graph), text)
    return Output(text, 0.0, (), (), tuple(faults), _network_text=text, _graph=graph)
