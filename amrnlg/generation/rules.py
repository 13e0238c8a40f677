"""The grammar's sentence for a graph, with all that is doubtful about it."""

from amrnlg.checks.checker import checker_for
from amrnlg.checks.fault import FORM, ROLE, Fault
from amrnlg.generation.output import Output
from amrnlg.grammar.meaning import Meaning
from amrnlg.grammar.records import word_record
from amrnlg.grammar.sentences import word_graph
from amrnlg.graph.tree import Node
from amrnlg.records.record import Group, from_graph, slots, to_graph
from amrnlg.records.schema import Schema, map_fields


def rule_output(graph: Node) -> Output:
    if record := from_graph(graph):
        text, faults = word_record(record), []
    else:
        meaning = Meaning(graph)
        text, unknown = word_graph(meaning), meaning.unknown_roles
        faults = [Fault(f"the role :{name} is unknown", ROLE, name) for name in unknown]
    if not text:
        return Output("", 0.0, (), (), (Fault("the graph is empty", FORM),))
    faults += checker_for(graph)(text)
    return Output(text, 0.0, (), (), tuple(faults), _network_text=text, _graph=graph)


def split_new_fields(graph: Node, schema: Schema) -> tuple[Node, str, list[Fault]]:
    """A record less the fields that a model never saw, the grammar's words for those, and why.

    There are no words if the rest would be nothing, or if a group would be torn apart.
    """
    record = from_graph(graph) or ()
    new = [slot for slot in slots(record) if slot.key not in schema.uses]
    faults = [
        Fault(f"the model was not trained on the field '{s.key}'", FORM, s.key, s.field.name)
        for s in new
    ]
    known = map_fields(record, lambda key, field: field if key in schema.uses else None)
    is_apart = any(slot.group is not slot.act or slot.act.is_negative for slot in new)
    if (
        not new
        or is_apart
        or any(act.fields and not rest.fields for act, rest in zip(record, known))
    ):
        return graph, "", faults
    return to_graph(known), word_record((Group("", tuple(slot.field for slot in new)),)), faults
