"""`amrnlg check`."""

import pytest
from click.testing import CliRunner

from amrnlg.cli.check import command
from amrnlg.errors import AmrnlgError

CORPUS = """\
# ::snt Otto fed 3 owls.
(f / feed :arg0 (p / person :name "Otto") :arg1 (o / owl :quant 3))

# ::snt The owl sleeps.
(s / sleep :arg0 (o / owl)

# ::snt Then Pia fed two owls.
(f / feed :arg0 (p / person :name "Otto") :arg1 (o / owl :quant 5) :time (t / then))

# ::snt The old owl sleeps soundly.
(s / sleep :arg0 (s / owl))

(o / owl)
"""


def check(path, content, *options):
    path.write_text(content)
    result = CliRunner().invoke(command, [str(path), *options], catch_exceptions=False)
    return result.exit_code, result.stdout.replace(f"{path}:", "").splitlines()


def test_each_fault_is_reported_by_line(tmp_path):
    assert check(tmp_path / "a.amr", CORPUS) == (
        1,
        [
            "5: error: bad graph: 1 bracket(s) left open",
            "8: error: name 'Otto' is in the graph but not in the sentence",
            "8: error: number '5' is in the graph but not in the sentence",
            "8: error: name 'Pia' is in the sentence but not in the graph",
            "8: error: number 'two' is in the sentence but not in the graph",
            "11: warning: variable 's' is declared twice; both nodes are kept",
            "11: warning: no node for 'old', 'soundly'",
            "13: error: graph has no sentence; put '# ::snt ...' on the line above it",
        ],
    )


def test_warnings_alone_do_not_fail(tmp_path):
    content = "sentence,amr\nold owl,(o / owl)\n"
    assert check(tmp_path / "a.csv", content) == (0, ["2: warning: no node for 'old'"])
    assert check(tmp_path / "a.csv", content, "--errors-only") == (0, [])


def test_other_records_show_a_name_without_capitals(tmp_path):
    content = "blue boar === (i / inn :name 'blue_boar')\nthe blue boar inn === (i / inn)\n"
    assert check(tmp_path / "a.txt", content) == (
        1,
        ["2: error: name 'blue boar' is in the sentence but not in the graph"],
    )


def test_a_named_domain():
    result = CliRunner().invoke(command, ["demo-target", "--errors-only"])
    assert (result.exit_code, result.stdout) == (0, "")


def test_an_empty_file_is_an_error(tmp_path):
    with pytest.raises(AmrnlgError, match="no examples"):
        check(tmp_path / "a.amr", "\n")
