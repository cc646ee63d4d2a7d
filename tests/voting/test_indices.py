import random
from contextlib import suppress
from fractions import Fraction
from math import comb, factorial

import highspy
import numpy as np
import pytest
from voting.bodies import NICE_VOTES, Game, lisbon, nice, random_rules

import thelma_sym as ts
from thelma_sym import voting
from thelma_sym._backend import subset_counts
from thelma_sym.voting import counting, indices
from thelma_sym.voting.enclosure import swing_chances


def values(index, rule, **options):
    return list(index(rule, **options).values())


def test_each_index_is_its_definition():
    for f in random_rules(60, seed=1):
        check_indices(f)


def check_indices(f):
    game, n = Game(f), f.arity
    winning, count = game.winning, len(game.winning)
    expected = {
        voting.banzhaf: game.sums(winning, lambda c: 1, True),
        voting.absolute_banzhaf: game.sums(winning, lambda c: Fraction(2, 2**n)),
        voting.power_to_prevent: game.sums(winning, lambda c: Fraction(1, count)),
        voting.power_to_initiate: game.sums(winning, lambda c: Fraction(1, 2**n - count)),
        voting.shapley_shubik: game.sums(
            winning, lambda c: Fraction(factorial(len(c) - 1) * factorial(n - len(c)), factorial(n))
        ),
        voting.deegan_packel: game.sums(game.minimal, lambda c: Fraction(1, len(c) * len(game.minimal))),
        voting.public_good: game.sums(game.minimal, lambda c: 1, True),
        voting.johnston: game.sums(winning, lambda c: Fraction(1, len(game.critical[c])), True),
    }
    for index, shares in expected.items():
        assert values(index, f) == shares, (index, f)
    third = Fraction(1, 3)
    biased = game.sums(winning, lambda c: third ** (len(c) - 1) * (1 - third) ** (n - len(c)))
    assert list(voting.semivalue(f, third).values()) == biased
    assert voting.semivalue(f, [Fraction(1, n * comb(n - 1, k)) for k in range(n)]) == ts.shapley_shubik(f)
    assert voting.power_to_act(f) == Fraction(count, 2**n)


def test_critical_members_are_counted_in_the_table_if_profiles_are_too_many(monkeypatch):
    monkeypatch.setattr(counting, "MAX_PROFILES", 0)
    for f in random_rules(6, seed=4):
        check_indices(ts.BooleanFunction.from_table(f.table))


def is_balanced(coalitions, optional, n):
    """Whether positive multiples of the coalitions, and any of the optional ones, cover every voter equally."""
    model = highspy.Highs()
    model.silent()
    times = [model.addVariable(lb=int(k < len(coalitions))) for k in range(len(coalitions) + len(optional))]
    level = model.addVariable()
    for i in range(n):
        model.addConstr(sum((x for x, c in zip(times, coalitions + optional) if i in c), -level) == 0)
    model.run()
    return model.getModelStatus() == highspy.HighsModelStatus.kOptimal


def test_the_nucleolus_meets_kohlbergs_criterion():
    for f in random_rules(30, seed=2, most=6):
        game, shares = Game(f), values(voting.nucleolus, f)
        alone = [c for c in game.winning if len(c) == 1]
        assert sum(shares) == 1 and min(shares) >= 0
        if len(alone) == 1:
            assert shares[min(alone[0])] == 1
            continue
        excess = {c: int(c in game.winning) - sum(shares[i] for i in c) for c in game.all[1:-1]}
        for level in set(excess.values()):
            assert is_balanced([c for c in excess if excess[c] >= level], [], f.arity), f


def test_published_values():
    def shares(*numerators):
        return [Fraction(numerator, sum(numerators)) for numerator in numerators]

    rule = voting.weighted_rule([35, 20, 15, 15, 15], 51)
    assert values(voting.deegan_packel, rule) == shares(18, 9, 11, 11, 11)
    assert values(voting.public_good, rule) == shares(4, 2, 3, 3, 3)
    assert values(voting.johnston, voting.weighted_rule([3, 2, 1], 4)) == shares(4, 1, 1)
    # The nucleolus of a homogeneous rule that is proper and strong is its weights (Peleg, 1968).
    assert values(voting.nucleolus, voting.weighted_rule([3, 2, 2, 1, 1], 5)) == shares(3, 2, 2, 1, 1)
    assert values(voting.nucleolus, voting.weighted_rule(NICE_VOTES, 255)) == shares(*NICE_VOTES)


def test_the_council_from_weights_and_from_its_diagram():
    f = lisbon()
    assert voting.winning(f).count == 30_340_718
    assert voting.minimal_winning(nice()).count == 561_820
    power, total = ts.banzhaf(f), sum(swings := [ts.influence(f, name) for name in ("DE", "MT")])
    assert power["DE"] / (power["DE"] + power["MT"]) == Fraction(swings[0], total)


def test_a_rule_typed_as_text_is_counted_from_its_weights():
    weights = [10**6 + 7919 * i * i for i in range(30)]
    votes, heads = (" + ".join(f"{w}*v{i}" for i, w in enumerate(each)) for each in (weights, [1] * 30))
    half = sum(weights) // 2
    built = voting.weighted_rule(weights, half + 1) & voting.head_count(ts.ThresholdElement(weights, 0).names, 17)
    typed = ts.as_function(f"({votes} > {half}) & ~({heads} < 17)")
    assert indices.weighting_of(typed).is_by_size
    assert values(ts.shapley_shubik, typed) == values(ts.shapley_shubik, built)


@pytest.mark.parametrize("index", [ts.banzhaf, voting.absolute_banzhaf, ts.shapley_shubik])
@pytest.mark.parametrize(("n", "quota"), [(2, "50%"), (9, "30%"), (41, "> 50%"), (70, "85%")])
def test_enclosures_hold_the_exact_values(index, n, quota, monkeypatch):
    rng = random.Random(n)
    rule = voting.weighted_rule([0, *(rng.randint(30, 60) for _ in range(n - 1)), 61 + n], quota)
    exact = [Fraction(value.numerator, value.denominator) for value in values(index, rule)]
    monkeypatch.setattr(indices, "_QUICK_WORK", -1)
    for value, enclosure in zip(exact, values(index, rule, digits=9)):
        assert value in enclosure and abs(Fraction(str(enclosure)) - value) <= value * Fraction(5, 10**9)
    assert n < 9 or enclosure.lower < enclosure.upper
    assert all(value in enclosure for value, enclosure in zip(exact, values(index, rule, digits=40)))


@pytest.mark.parametrize("conditions", ["votes > 50% & members >= 1/4", "votes >= 40% | members >= 3/4"])
def test_a_double_majority_past_the_table_is_a_plain_rule_with_a_correction(conditions, monkeypatch):
    rule = voting.joint_rule(conditions, {"votes": [100 + 3000 // rank for rank in range(1, 49)]})
    exact, swings = values(ts.shapley_shubik, rule), ts.banzhaf(rule)
    weighting = indices.weighting_of(rule)
    with suppress(ts.LimitExceeded):
        for _ in range(2):  # the table of the rule, and that of its dual
            table = subset_counts.cheapest_method(weighting.items, weighting.quotas)[0]
            monkeypatch.setattr(subset_counts, "MAX_CELLS", table.cells - 1)
    monkeypatch.setattr(counting, "_either", lambda f, from_weights, *_: from_weights(weighting))  # and no diagram
    subset_counts.count_light.cache_clear()
    with pytest.raises(ts.LimitExceeded, match="digits=9"):
        ts.shapley_shubik(rule)
    for value, enclosure in zip(exact, values(ts.shapley_shubik, rule, digits=9)):
        assert enclosure.lower < Fraction(value.numerator, value.denominator) < enclosure.upper
    assert ts.banzhaf(rule) == swings


def test_enclosures_of_light_voters_stop_at_negligible_terms(monkeypatch):
    monkeypatch.setattr("thelma_sym.voting.enclosure._BLOCK", 37)
    weights = [1, 2, 700, 650, 400, 310, 3]
    rule = voting.weighted_rule(weights, 1052)
    for index, integrated in ((ts.shapley_shubik, True), (voting.absolute_banzhaf, False)):
        for value, (low, high) in zip(values(index, rule), swing_chances(weights, 1052, integrated, False)):
            assert low <= value <= high < low + 1e-11


def test_digits_and_chances_in_other_types():
    assert str(ts.banzhaf("a & b", digits=np.int64(2))) == "{a: 0.50, b: 0.50}"
    assert voting.semivalue("a & b", {1: 0, 0: 1}) == voting.semivalue("a & b", [1, 0])


def test_a_veto_leaves_a_rule_one_weighting():
    rule = voting.with_veto(voting.with_veto(voting.weighted_rule([5, 4, 3, 2, 0], 8), "x5"), "x2")
    assert indices.weighting_of(rule).is_plain
    check_indices(rule)


def test_an_enclosure_prints_only_guaranteed_digits():
    assert str(voting.Enclosure(Fraction(12499, 10**5), Fraction(12501, 10**5), 2)) == "0.125"
    assert str(ts.banzhaf("2*a + b + c >= 3", digits=4)) == "{a: 0.6000, b: 0.2000, c: 0.2000}"
    with pytest.raises(ts.InputError, match="do not fix"):
        voting.Enclosure(Fraction(12, 100), Fraction(13, 100), 2)


def test_a_refusal_points_to_digits_only_where_they_help():
    rng = random.Random(0)
    with pytest.raises(ts.LimitExceeded, match=r"cells in a table.*digits=9"):
        ts.shapley_shubik(voting.weighted_rule([rng.randint(1, 10**5) for _ in range(200)], "50%"))
    with pytest.raises(ts.LimitExceeded, match="cells") as refusal:
        ts.banzhaf(voting.weighted_rule([rng.randint(1, 10**12) for _ in range(60)], "50%"))
    assert "digits=9" not in str(refusal.value)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ts.banzhaf("a & b", digits=0),
        lambda: voting.johnston("a ^ b"),
        lambda: voting.nucleolus("a + b >= 3"),
        lambda: voting.semivalue("a & b", [1, 1]),
        lambda: voting.semivalue("a & b & c", 2),
    ],
)
def test_bad_input(call):
    with pytest.raises(ts.InputError):
        call()
