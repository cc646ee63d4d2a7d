import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import thelma_sym as ts
from thelma_sym.census import batch, sweeps

PUBLISHED = {  # OEIS A000609, A002078, A000617, A001529, A001532, A132183
    "all": [2, 4, 14, 104, 1882, 94572, 15028134, 8378070864, 17561539552946],
    "positive": [2, 3, 6, 20, 150, 3287, 244158, 66291591, 68863243522],
    "np": [2, 3, 5, 10, 27, 119, 1113, 29375, 2730166],
    "npn": [1, 2, 3, 6, 15, 63, 567, 14755, 1366318],
    "self-dual": [1, 1, 2, 3, 7, 21, 135, 2470, 175428],
    "regular": [2, 3, 5, 10, 27, 119, 1173, 44315, 16175190],
}


@pytest.mark.parametrize("kind", PUBLISHED)
def test_the_published_counts(kind):
    assert [ts.count_threshold_functions(n, kind) for n in range(9)] == PUBLISHED[kind]
    assert [ts.count_threshold_functions(n, kind, method="enumerate") for n in range(7)] == PUBLISHED[kind][:7]


def test_counting_by_exhaustion():
    assert [ts.count_threshold_functions(n, method="exhaust") for n in range(5)] == PUBLISHED["all"][:5]


@pytest.fixture
def executor():
    with ProcessPoolExecutor(2) as pool:
        yield pool


def test_sweeps_move_to_an_executor_unchanged(executor, monkeypatch):
    monkeypatch.setattr(batch, "_PIECE", 20_000)
    monkeypatch.setattr(batch, "_RANGE", 20_000)
    words = np.arange(1 << 16, dtype=np.uint64)
    assert ts.count_threshold_functions(7, executor=executor) == 8378070864
    assert ts.count_threshold_functions(4, method="exhaust", executor=executor) == 1882
    assert np.array_equal(ts.is_threshold_many(words, 4, executor=executor), ts.is_threshold_many(words, 4))


def test_a_sweep_that_fails_leaves_no_work_behind():
    started = []

    def work(piece):
        started.append(piece)
        return 1 // piece

    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        list(sweeps.sweep(work, range(10_000), "dividing", pool, False))
    assert len(started) <= sweeps._IN_FLIGHT


@pytest.mark.parametrize(("terminal", "progress"), [(True, True), (True, False), (False, True)])
def test_the_bar_shows_only_on_a_terminal(terminal, progress, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    monkeypatch.setattr("thelma_sym._backend.budget.QUIET_SECONDS", 0)
    monkeypatch.setattr(batch, "_RANGE", 1 << 12)
    assert ts.count_threshold_functions(4, method="exhaust", progress=progress) == 1882
    assert ("sweeping" in capsys.readouterr().err) == (terminal and progress)


@pytest.mark.parametrize(
    "call", [ts.count_threshold_functions, ts.threshold_classes, ts.threshold_functions, ts.regular_functions]
)
def test_sizes_are_checked_at_the_call(call):
    most = 9 if call is ts.count_threshold_functions else 8
    for n in (most + 1, 10**100):
        with pytest.raises(ts.LimitExceeded, match=f"up to {most} inputs"):
            call(n)
    for n in (-1, 2.5, "3", None):
        with pytest.raises(ts.InputError, match="n must be"):
            call(n)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "pn"}, "kind must be"),
        ({"method": "guess"}, "method must be"),
        ({"kind": "np", "method": "exhaust"}, "counts only"),
        ({"executor": 4}, "executor must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ts.InputError, match=message):
        ts.count_threshold_functions(3, **options)


def test_the_command(command):
    assert command("count", 8) == (0, "17561539552946\n", "")
    assert command("count", 6, "--kind", "npn", "--jobs", 2) == (0, "567\n", "")
    assert command("count", 5, "--kind", "every")[1].endswith("npn: 63\nself-dual: 21\nlargest weight: 5\n")
    code, output, _ = command("count", 4, "--method", "exhaust", "--json", "--quiet")
    assert (code, json.loads(output)) == (0, {"n": 4, "kind": "all", "count": 1882})


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("10", 3),
        ("9 --kind regular", 3),
        ("9 --method table", 3),
        ("6 --method exhaust", 3),
        ("-1", 2),
        ("five", 2),
        ("4 --jobs 0", 2),
    ],
)
def test_the_command_refuses_in_one_line(command, words, code):
    found, output, errors = command("count", *words.split())
    assert (found, output, errors.count("\n")) == (code, "", 1)
