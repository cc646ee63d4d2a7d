import numpy as np
import pytest

from thelma_sym._backend.lp import lifting


@pytest.mark.parametrize(("n", "largest"), [(1, 9), (5, 10**17), (40, 2)])
def test_lifting_agrees_with_flint(monkeypatch, n, largest):
    rng = np.random.default_rng(n)
    matrix, sides = rng.integers(-largest, largest, (n, n)) | np.eye(n, dtype=int), rng.integers(-9, 9, n).tolist()
    expected = lifting.solution(matrix, sides)
    assert (matrix.astype(object) @ expected[:-1]).tolist() == [side * expected[-1] for side in sides]
    monkeypatch.setattr(lifting, "_AT_ONCE", 0)
    assert lifting.solution(matrix, sides) == expected


@pytest.mark.parametrize("at_once", [0, 9])
def test_a_singular_matrix(monkeypatch, at_once):
    monkeypatch.setattr(lifting, "_AT_ONCE", at_once)
    assert lifting.solution(np.array([[1, 2], [2, 4]]), [1, 0]) is None
