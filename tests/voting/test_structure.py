from fractions import Fraction
from itertools import combinations

import highspy
import pytest
import sympy
from voting.bodies import Game, nice, random_rules

import thelma_sym as ts
from thelma_sym import voting


def is_feasible(game, constraints):
    model = highspy.Highs()
    model.silent()
    weights, quota = [model.addVariable() for _ in range(game.n)], model.addVariable()
    for constraint in constraints(lambda c: sum((weights[i] for i in c), -quota), sum(weights)):
        model.addConstr(constraint)
    model.run()
    return model.getModelStatus() == highspy.HighsModelStatus.kOptimal


def test_each_property_is_its_definition():
    unweighted = [
        ts.as_function("a&b | c&d | e&f"),
        ts.as_function("a&b&c | a&d&e | b&d&f | c&e&f | a&f&g | b&e&g | c&d&g"),
    ]
    for f in [*random_rules(36, seed=3, most=6), *unweighted]:
        check_properties(f)
    assert not voting.is_roughly_weighted(unweighted[1])  # the Fano plane


def check_properties(f):
    game, everyone = Game(f), frozenset(range(f.arity))
    wins, losing = game.winning, [c for c in game.all if c not in game.winning]

    def named(coalitions):
        return {frozenset(f.names[i] for i in c) for c in coalitions}

    def outranks(i, j):
        return all(c - {j} | {i} in wins for c in wins if j in c and i not in c)

    maximal = [c for c in losing if all(c | {i} in wins for i in everyone - c)]
    listings = {voting.winning: wins, voting.minimal_winning: game.minimal, voting.maximal_losing: maximal}
    for listing, expected in listings.items():
        assert (set(listing(f)), listing(f).count) == (named(expected), len(expected))
    assert voting.is_proper(f) == all(everyone - c not in wins for c in wins)
    assert voting.is_strong(f) == all(everyone - c in wins for c in losing)
    assert voting.is_complete(f) == all(outranks(i, j) or outranks(j, i) for i, j in combinations(everyone, 2))
    assert {voting.vetoers(f)} == named([frozenset.intersection(*wins)])
    assert {voting.dummies(f)} == named([everyone.difference(*game.minimal)])
    assert set(voting.kinds(f)) == named({j for j in everyone if outranks(i, j) and outranks(j, i)} for i in everyone)
    assert voting.is_homogeneous(f) == is_feasible(
        game,
        lambda surplus, total: [*(surplus(c) == 0 for c in game.minimal), *(surplus(c) <= -1 for c in maximal)],
    )
    assert voting.is_roughly_weighted(f) == is_feasible(
        game,
        lambda surplus, total: [
            total == 1,
            *(surplus(c) >= 0 for c in game.minimal),
            *(surplus(c) <= 0 for c in maximal),
        ],
    )


def test_coalitions_and_trades_print_with_names():
    rule = voting.weighted_rule({"New York": 3, "b": 2, "c": 1, "d": 1}, 4)
    assert str(voting.shift_minimal_winning(rule)) == "[{b, c, d}, {New York, d}]" and voting.trade(rule) is None
    trade = voting.trade("a & b | c & d")
    assert set(trade.winning) == {frozenset("ab"), frozenset("cd")} and "{a, b}" in str(trade)
    assert trade.obstruction.verify("a & b | c & d") and voting.trade(nice()).obstruction.size == 2


def test_dimension_and_codimension():
    rule = "(a | b) & (c | d) & (e | f)"
    assert (voting.dimension(rule).lower_bound, voting.codimension(rule).lower_bound) == (3, 4)


@pytest.mark.parametrize(
    ("quota", "threshold"),
    [(31, 31), ("50%", 30), ("> 50%", 31), (">30", 31), (">= 65 %", 39), ("2/3", 40), (Fraction(2, 3), 40), (30.5, 31)],
)
def test_quotas(quota, threshold):
    assert voting.weighted_rule({"a": 30, "b": 20, "c": 10}, quota) == ts.ThresholdElement(
        (30, 20, 10), threshold, "a b c"
    )


def test_small_weights_keep_a_quota_below_one_as_a_weight():
    assert voting.weighted_rule([0.1, 0.7], 0.8).function.table == "0001"
    assert voting.weighted_rule([0.5, 0.25, 0.25], "> 1/2").function.table == "00000111"


def test_square_roots_as_weights():
    roots = [sympy.sqrt(people) for people in (8, 2, 2)]
    assert voting.weighted_rule(roots, "50%").function.table == "00011111"
    assert voting.weighted_rule(roots, "> 50%").function.table == "00000111"


@pytest.mark.parametrize("quota", ["2/3", Fraction(2, 3), sympy.Rational(2, 3)])
def test_a_fraction_is_a_share_of_square_roots_too(quota):
    assert voting.weighted_rule([sympy.sqrt(8), "1", 2], quota).function.table == "00000101"


def test_five_fifths_are_everyone_and_long_quotas_are_read():
    assert voting.head_count("a b c d e", "5/5").threshold == 5
    assert voting.weighted_rule([10**5000, 1], 10**5000).function.table == "0011"


def test_coalitions_check_and_understand_their_input():
    assert list(voting.Coalitions("a & (b | c)", "Winning")) == list(voting.winning("a & (b | c)"))
    assert sympy.Symbol("a") in voting.vetoers("a & (b | c)") and voting.Coalition("ab c") == {"ab", "c"}


def test_thousands_of_voters_and_tiers_of_weights_too_large_to_count(monkeypatch):
    monkeypatch.setattr("thelma_sym.voting.counting._VOTES_AT_ONCE", 1 << 19)
    rule = voting.weighted_rule([1] * 999 + [2000], 2500)
    assert voting.vetoers(rule) == {"x1000"} and voting.is_proper(rule) and not voting.is_strong(rule)
    assert not voting.is_proper(voting.weighted_rule([10**15] * 20 + [10**8] * 20 + [1] * 20, 10**16 + 10**9 + 9))


def test_shares_in_percent():
    shares = ["35.5%", "30%", "20.5%", "14%"]
    assert voting.weighted_rule(shares, "2/3").function == voting.weighted_rule([71, 60, 41, 28], 134).function
    assert voting.weighted_rule(shares[:3], "> 50").function == voting.weighted_rule([71, 60, 41], 101).function


def test_the_voters_of_a_data_frame_are_its_rows():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"people": [6, 3, 1], "area": [1, 1, 5]}, index=["Åland", "b c", "東京"])
    for voters in (frame, frame["area"], frame.index, frame.reset_index()["index"], frame.reset_index()):
        assert voting.head_count(voters, 2).names == ("Åland", "b c", "東京")
    assert voting.head_count(frame.reset_index(drop=True), 2).names == ("x1", "x2", "x3")
    assert voting.joint_rule("p >= 2 | q >= 2", {"p": [1, 1], "q": {"b": 2, "a": 0}}).names == ("b", "a")


def test_a_weighting_may_have_any_name():
    weightings = {"People (2020)": [2, 1, 0], "Sea and air": [0, 0, 3], "air": [1, 0, 0]}
    rule = voting.joint_rule("(people (2020) ≥ 3 or Sea and air>2)&members>=1", weightings)
    assert rule.table == ts.as_function("a & b | c").table


def test_voters_go_by_name_in_every_weighting():
    rule = voting.joint_rule("p >= 3 OR q > 2", {"p": {"a": 2, "b": 1, "c": 0}, "q": {"c": 3, "b": 0, "a": 0}})
    assert rule == ts.as_function("a & b | c")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: voting.weighted_rule([30, 20], 0.65), "write 65%"),
        (lambda: voting.weighted_rule([0.5, 2], "2/3"), "write 200/3%"),
        (lambda: voting.weighted_rule(["35%", "30%", "20%"], "> 50%"), "add up to 85%"),
        (lambda: voting.joint_rule("all votes >= 2", {"votes": [1, 2]}), "conditions such as"),
        (lambda: voting.weighted_rule([3, 2, 1], 2 / 3), "write 200/3%"),
        (lambda: voting.weighted_rule([30, 20], "650%"), "between"),
        (lambda: voting.weighted_rule([30, -1], 5), "at least 0"),
        (lambda: voting.joint_rule("seats >= 2", {"votes": [1, 2]}), "weightings are .*'votes'"),
        (lambda: voting.joint_rule("votes >= 2 & x1", {"votes": [1, 2]}), "conditions such as"),
        (lambda: voting.joint_rule("p >= 2", {"P": [1, 2], "p": [2, 1]}), "letter case"),
        (lambda: voting.weighted_rule([sympy.sqrt(2), 1], 0.65), "write 65%"),
        (lambda: voting.weighted_rule([sympy.sqrt(2), 1], sympy.sqrt(2) / 2), "multiply it by the sum"),
        (lambda: voting.weighted_rule([sympy.sqrt(2), -1], 1), "at least 0"),
        (lambda: voting.Trade("a & b | c & d"), "Obstruction"),
        (lambda: voting.Enclosure(None, 1, 3), "lower"),
        (lambda: voting.semivalue("a & b", {0, 1}), "one for each number"),
        (lambda: voting.with_blocs("a | b", [["a", "b"]]), "must map"),
        (lambda: voting.with_veto("a | b", ["z"]), "'z'"),
        (lambda: voting.with_blocs("a | b | c", {"c": "a b"}), "another voter"),
        (lambda: voting.with_blocs("a | b | c", {"p": "a b", "q": "b c"}), "two blocs"),
    ],
)
def test_rules_that_are_refused(call, cause):
    with pytest.raises(ts.InputError, match=cause):
        call()
