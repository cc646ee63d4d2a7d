"""Long runs: parts that are kept, resumed and checked, here and on a Dask cluster."""

import os
from collections import Counter
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

import thelma_sym as ts
from thelma_sym.census import census_part, map_parts, parts, take_census

COUNTS_OF_SEVEN = {"all": 8378070864, "positive": 66291591, "np": 29375, "npn": 14755, "self-dual": 2470}


@pytest.fixture(autouse=True)
def seven_inputs_in_twelve_parts(monkeypatch):
    monkeypatch.setitem(parts._PARTS, 7, 12)
    parts._roots.cache_clear()
    yield
    parts._roots.cache_clear()


def largest_weights(part):
    return Counter(part.weights[:, 0])


def test_the_parts_hold_each_class_once():
    vectors = np.vstack([census_part(7, number).vectors for number in range(12)])
    assert len(vectors) == len(np.unique(vectors, axis=0)) == 2470
    assert take_census(7) == (COUNTS_OF_SEVEN, 18)
    with pytest.raises(ts.InputError, match="parts 0 to 11"):
        census_part(7, 12)


def test_a_stopped_run_resumes_without_doing_a_part_twice(tmp_path, monkeypatch):
    whole = list(map_parts(largest_weights, 7))
    assert list(islice(map_parts(largest_weights, 7, folder=tmp_path), 5)) == whole[:5]
    done, answer = [], parts._answer
    monkeypatch.setattr(parts, "_answer", lambda *args: done.append(args[-1][0]) or answer(*args))
    assert list(map_parts(largest_weights, 7, folder=tmp_path)) == whole
    assert done == [0, *range(5, 12)]  # part 0 tests the folder


def test_damaged_parts_are_noticed_and_done_again(tmp_path):
    take_census(7, folder=tmp_path)
    changed, cut_off, copied = (tmp_path / f"part-000{number}.txt" for number in (3, 4, 5))
    changed.write_text(changed.read_text().replace("'np': ", "'np': 1"))
    cut_off.write_bytes(cut_off.read_bytes()[:80] + b"\xff")
    copied.write_text((tmp_path / "part-0006.txt").read_text())
    with pytest.warns(UserWarning, match=r"\[3, 4, 5\].* damaged"):
        assert take_census(7, folder=tmp_path).counts == COUNTS_OF_SEVEN


def test_a_folder_of_another_job_is_refused(tmp_path):
    def heavier_than(limit):
        return lambda part: (part.weights > limit).sum()

    list(map_parts(heavier_than(50), 7, folder=tmp_path))
    for function, n in [(heavier_than(60), 7), (heavier_than(50), 6), (len, 7)]:
        with pytest.raises(ts.InputError, match="another job"):
            map_parts(function, n, folder=tmp_path)
    with pytest.raises(ts.InputError, match="something else"):
        take_census(7, folder=tmp_path.parent)


HEAVY = 50


def test_a_question_with_another_global_or_keyword_is_another_job(tmp_path, monkeypatch):
    def question(limit):
        return lambda part, *, most=limit: any(weight > min(HEAVY, most) for weight in part.weights.flat)

    list(map_parts(question(70), 3, folder=tmp_path))
    with pytest.raises(ts.InputError, match="another job"):
        map_parts(question(80), 3, folder=tmp_path)
    monkeypatch.setitem(globals(), "HEAVY", 60)
    with pytest.raises(ts.InputError, match="another job"):
        map_parts(question(70), 3, folder=tmp_path)


def test_an_answer_that_cannot_be_kept_is_refused(tmp_path):
    with pytest.raises(ts.InputError, match="convert it"):
        next(map_parts(lambda part: [Fraction(1, 3)], 7, folder=tmp_path))


def test_a_long_run_says_how_long(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "_LONG_RUN", -1)
    take_census(7, folder=tmp_path)
    assert "11 of the 12 parts" in (said := capsys.readouterr().err) and "minutes" in said and str(tmp_path) in said


def test_a_cluster_loses_a_worker_and_the_run_is_resumed(tmp_path):
    from distributed import LocalCluster

    def count_or_die(part, mark=str(tmp_path / "died")):
        if part.number == 3 and not os.path.exists(mark):
            os.mkdir(mark)
            os._exit(1)
        return len(part)

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as cluster:
        where = {"executor": cluster.scheduler_address, "folder": tmp_path / "parts"}
        stopped = map_parts(count_or_die, 7, **where)
        assert len(list(islice(stopped, 6))) == 6 and (tmp_path / "died").exists()
        stopped.close()
        assert sum(map_parts(count_or_die, 7, **where)) == 2470
        assert take_census(7, executor=cluster.scheduler_address).counts == COUNTS_OF_SEVEN
