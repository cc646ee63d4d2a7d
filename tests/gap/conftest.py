import pytest

from thelma_sym.gap import state


@pytest.fixture(autouse=True)
def fresh_gap():
    """Each test starts with a fresh random stream and no indeterminates."""
    token = state.current.set(state.State())
    yield
    state.current.reset(token)
