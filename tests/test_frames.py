"""The lexicon: the shipped tables, and building them."""

import io
import tarfile
from pathlib import Path

from amrnlg.lexicon import frames
from amrnlg.lexicon.frames import frame, frames_of
from amrnlg.lexicon.tables import lines, row
from amrnlg.lexicon.wordlists import word_table
from amrnlg.pretraining.frames import build_lexicon

# Model-written. The unquoted attribute is a fault that some of PropBank's files have.
ROLESET = """<frameset><roleset id="siphon_off.02">
<aliases><alias pos="v">siphon_off</alias><alias pos="n">siphoning</alias></aliases>
<roles><role n="0" f="PAG" descr="taker"/><role n="1" f="PPT" descr="liquid"/>
<role n="2" f="DIR" descr="vessel"/><role n="3" f="MNR" descr="instrument"/>
<role n="4" f="PRP" descr="aim"/></roles>
<example name="a"><text>She siphoned off fuel out of the tank</text><propbank><rel relloc="1"/>
<arg type="ARG0" start="0">She</arg><arg type="ARG1" start="3">fuel</arg>
<arg type="ARG2" start="4">out of the tank</arg></propbank></example>
<example src=unquoted></example></roleset></frameset>"""


def test_a_frame_has_its_words_and_prepositions():
    confiscate = frame("confiscate-01")
    assert confiscate.words(frames.NOUN) == ("confiscation",)
    assert confiscate.roles["arg2"].preposition == "from"
    assert frame("explode-01").roles["arg1"].can_be_subject
    assert not confiscate.roles["arg1"].can_be_subject
    assert frame("teach-01").roles["arg0"].nouns == ("teacher",)
    assert frame("metastasize-101") and not frame("confiscate-77")
    assert [found.name for found in frames_of("proposal", frames.NOUN)] == ["propose-01"]


def test_the_tables_are_sorted_and_every_frame_reads():
    assert all(lines(table) == sorted(lines(table)) for table in ("frames", "usage", "synonyms"))
    names = [line.partition("\t")[0] for line in lines("frames") if line[0] not in "#="]
    assert len(names) > 11000 and all(map(frame, names))


def test_each_correction_is_of_a_frame_and_takes_effect():
    for role in ("arg1", "arg2", "arg3", "arg4"):
        for use, concepts in word_table(f"frames.corrections.{role}").items():
            assert [concept for concept in concepts if not row("frames", concept)] == []
            assert all(frame(concept).roles[role].count(use) for concept in concepts)
    assert frame("put-01").roles["arg2"].preposition == "on"


def test_building(tmp_path: Path):
    archive = tmp_path / "propbank.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        member = tarfile.TarInfo("frames/siphon.xml")
        member.size = len(ROLESET)
        tar.addfile(member, io.BytesIO(ROLESET.encode()))
    tables = build_lexicon(archive, [], ["We want to go.", "They want to stay."])
    assert tables["frames"].splitlines()[-1].split("\t") == [
        "siphon-off-02",
        "v:siphon off=1,n:siphoning=0",
        "0|PAG||by||v:SUBJ=1",
        "1|PPT||||v:OBJ=1",
        "2|DIR||out of||v:out of=1",
        "3|MNR||with||",
        "4|PRP||for?||",
    ]
    assert "want\tINF=2\tpresent=2\tverb=2" in tables["usage"].splitlines()
    assert all("CC BY-SA 4.0" in table.splitlines()[0] for table in tables.values())
