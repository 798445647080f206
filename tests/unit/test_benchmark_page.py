from bench.page import PAGE, write_figures
from bench.rows import ratio_row


def test_writing_one_part_keeps_the_figures_of_the_others(tmp_path):
    page = tmp_path / "benchmark.md"
    page.write_text(before := PAGE.read_text())
    write_figures("cold", "Measured on a test.", [ratio_row("Starting", 3, 2, 1.25)], page)
    start, end = page.read_text().split("\n## cold\n")[0], page.read_text().split("\n## stream\n")[1]
    assert before.startswith(start)
    assert before.endswith(end)
    assert "Cold start" not in page.read_text()
    assert "| Starting | 3.00 s | floor 2.00 s | 1.50× | ≤ 1.25× | **no** |" in page.read_text()


def test_a_row_with_no_target_is_never_missed():
    row = ratio_row("Reading", 9, 1, None)
    assert not row.is_missed
    assert str(row) == "| Reading | 9.00 s | floor 1.00 s | 9.00× |  |  |"
