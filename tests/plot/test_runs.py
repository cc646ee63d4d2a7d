import pytest

import thelma_sym as ts
from thelma_sym import plot


def curves(ax):
    return {line.get_label(): line.get_ydata().tolist() for line in ax.lines}


@pytest.mark.parametrize("rule", [ts.perceptron, ts.winnow, ts.hebb, ts.dertouzos])
def test_the_curves_are_the_history(rule, ax):
    run = rule("a & (b | c)")
    elements = [run.history.start, *(update.element for update in run.history)]
    plot.training(run, ax=ax)
    plot.training(run, "errors", ax=ax)
    expected = {name: [float(e.exact[i]) for e in elements] for i, name in enumerate(["a", "b", "c", "threshold"])}
    assert curves(ax) == expected | {"errors": [(e.function ^ run.f).count() for e in elements]}


def test_a_long_run_of_many_weights_is_thinned_and_keeps_its_end(ax):
    run = ts.perceptron(ts.ThresholdElement.random(10, -30, 30))
    plot.training(run, ax=ax)
    x, y = ax.lines[-1].get_data()
    assert len(x) <= 401 < run.updates == x[-1] and y[-1] == run.last.threshold
    assert ax.get_legend().get_texts()[-1].get_text() == "2 more" and "is drawn" in ax.get_xlabel()


@pytest.mark.parametrize("power", [400, -400])
def test_weights_beyond_floating_point_get_a_unit(power, ax):
    plot.training(ts.perceptron("a & b", rate=f"1e{power}"), ax=ax)
    assert (ax.get_ylabel(), curves(ax)["threshold"][-1]) == (f"weight, in units of 1e{power}", 3)


def test_bad_input_is_named(ax):
    with pytest.raises(ts.InputError, match="result of perceptron"):
        plot.training("a", ax=ax)
    with pytest.raises(ts.InputError, match="'weights' or 'errors'"):
        plot.training(ts.perceptron("a"), "loss", ax=ax)
