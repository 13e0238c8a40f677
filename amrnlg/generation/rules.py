"""The grammar's sentence for a graph, with all that is doubtful about it."""

from collections.abc import Collection

from amrnlg.checks.checker import checker_for, find_faults
from amrnlg.checks.fault import FORM, ROLE, Fault
from amrnlg.generation.output import Output
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.records import word_record
from amrnlg.grammar.sentences import harmless_tense, word_graph
from amrnlg.graph.tree import Node
from amrnlg.records.record import Group, from_graph, slots, to_graph
from amrnlg.records.schema import map_fields


def rule_output(graph: Node, tense: str = "present") -> Output:
    """`tense` is for a graph that shows none."""
    if record := from_graph(graph):
        text = word_record(record)
        faults = checker_for(graph)(text)
    else:
        meaning = Meaning(graph)
        text = word_graph(meaning, harmless_tense(meaning, tense))
        faults = [Fault(f"the role :{r} is unknown", ROLE, r) for r in meaning.unknown_roles]
        faults += find_faults(meaning, text)
    if not text:
        return Output("", 0.0, (), (), (Fault("the graph is empty", FORM),))
    return Output(text, 0.0, (), (), tuple(faults), _network_text=text, _graph=graph)


def split_record(graph: Node, keys: Collection[str]) -> tuple[Node, str]:
    """A record less the fields with these keys, and the grammar's words for those.

    It stays whole if an act would be left empty, or a field would lose its group or its "no".
    """
    record = from_graph(graph) or ()
    apart = [slot for slot in slots(record) if slot.key in keys]
    known = map_fields(record, lambda key, field: None if key in keys else field)
    is_emptied = any(act.fields and not rest.fields for act, rest in zip(record, known))
    if not apart or is_emptied or any(s.group is not s.act or s.act.is_negative for s in apart):
        return graph, ""
    return to_graph(known), word_record((Group("", tuple(slot.field for slot in apart)),))
