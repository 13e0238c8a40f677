import pytest


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_longest_line_is_as_stated(run, refused, paper_model, tmp_path, ending):
    path = tmp_path / "long.amr"
    path.write_bytes(f"(b / ball)\n{'#' * 1_000_000}{ending}".encode())
    assert run("generate", paper_model, path).exit_code == 0
    path.write_bytes(f"(b / ball)\n{'#' * 1_000_001}{ending}".encode())
    assert "long.amr:2: line is longer than 1,000,000" in refused("generate", paper_model, path)
