"""judge, generate and stress as programs. tests/contest has the readers and the shrinker."""

from pathlib import Path

import pytest

TWO_CASES = "2\n1 9\nM.......G\n2 3\nMXG\nZXZ\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_judge_reads_a_file_a_redirection_and_a_pipe(sidestep, encoding):
    content = TWO_CASES.replace("\n", "\r\n").encode(encoding)
    Path("in.txt").write_bytes(content)
    assert sidestep("judge", "nightmare", "in.txt").stdout == "2\n-1\n"
    assert sidestep("judge", "nightmare", input=content, text=False).stdout == b"2\n-1\n"
    with open("in.txt") as file:
        assert sidestep("judge", "nightmare", stdin=file).stdout == "2\n-1\n"


def test_a_malformed_input_gets_no_answers(sidestep):
    assert "<stdin>: case 2, line 5: " in sidestep.refusal("judge", "nightmare", input=TWO_CASES[:-4])


def test_a_limit_is_no_answer(sidestep):
    run = sidestep("judge", "nightmare", "--max-ticks", "1", input=TWO_CASES, status=3)
    assert not run.stdout
    assert "case 1 is undecided" in run.stderr


def test_a_case_as_a_scenario_or_a_page(sidestep):
    scenario = sidestep("judge", "nightmare", "--scenario", "--case", "1", input=TWO_CASES).stdout
    assert sidestep.json("meet", "-", input=scenario)["tick"] == 2
    assert "choose one with --case" in sidestep.refusal("judge", "nightmare", "--scenario", input=TWO_CASES)
    assert "no case 3" in sidestep.refusal("judge", "nightmare", "--case", "3", input=TWO_CASES)
    assert sidestep("judge", "nightmare", "--case", "2", "--html", "page.html", input=TWO_CASES).stdout == "-1\n"
    assert "</html>" in Path("page.html").read_text()


def test_origin(sidestep):
    assert sidestep("judge", "arcade", "--origin", "0", input="1 3 1 1\nL#A\n0 1 UP\n").stdout == "Oh no\n"


def test_generate_follows_its_seed_and_size(sidestep):
    first, again, other = (sidestep("generate", "arcade", "--size", "9", "--seed", seed).stdout for seed in "112")
    assert first == again != other
    assert first.startswith("9 9 ")


@pytest.mark.parametrize("problem", ["nightmare", "arcade"])
def test_stress_passes_a_right_solution(sidestep, problem):
    run = sidestep("stress", problem, "--runs", "5", "--out", "bad.txt", "--", sidestep.program, "judge", problem)
    assert run.stdout == "No failure in 5 runs with seed 1.\n"
    assert not Path("bad.txt").exists()


@pytest.mark.parametrize(
    ("solution", "report"),
    [
        (["echo", "[a,b]", "--help", "\x1b"], "Got:\n  [a,b] --help \\x1b\n"),
        (["sh", "-c", "kill -SEGV $$"], "Crash (signal 11"),
        (["sh", "-c", "echo lost >&2; exit 4"], "Standard error:\n  lost\n"),
    ],
)
def test_stress_reports_and_saves_a_shrunk_failure(sidestep, solution, report):
    assert report in sidestep("stress", "arcade", "--out", "bad.txt", "--", *solution, status=1).stdout
    assert Path("bad.txt").read_text().startswith("3 3 1 2\n")


def test_stress_reports_a_time_out(sidestep):
    run = sidestep("stress", "nightmare", "--time-limit", "0.02", "--", "sleep", "100", status=1)
    assert run.stdout.startswith("Time-out (over 0.02 s) on run 1 ")


def test_stress_does_not_write_over_the_solution(sidestep):
    Path("solution.sh").write_text("echo 1")
    assert "one of the inputs" in sidestep.refusal(
        "stress", "arcade", "--out", "solution.sh", "--", "sh", "solution.sh"
    )
