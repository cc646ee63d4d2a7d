"""Power indices, from textbook bodies to ones as large as the IMF."""

import powerindex
from harness import Case, shell
from rules import UNITED_STATES, majority
from voting.bodies import NICE_VOTES, lisbon

import thelma_sym as ts
from thelma_sym import voting
from thelma_sym._backend.subset_counts import count_light

#: As in the IMF: 190 members and five million votes, of which the largest member has a sixth and the smallest 1,500.
FUND = [1500 + int(830_000 / rank**1.02) * (190 - rank) // 189 for rank in range(1, 191)]


def afresh(index, make_rule, **options):
    def job():
        count_light.cache_clear()
        index(make_rule(), **options)

    return job


def random_body(index, n, largest=100, peer=False):
    weights, quota = majority(n, largest).integers

    def theirs():
        getattr(powerindex.Game(quota, list(weights)), f"calc_{index}")()

    ours = afresh(getattr(voting, index), lambda: ts.ThresholdElement(weights, quota))
    return Case(f"`{index}`, {n:,} weights up to {largest:,}", ours, *(["powerindex", theirs] if peer else []))


def cases():
    for index, n in (("banzhaf", 51), ("banzhaf", 200), ("shapley_shubik", 51), ("shapley_shubik", 100)):
        yield random_body(index, n, peer=True)
    for index, n, largest in (
        ("banzhaf", 2000, 100),
        ("banzhaf", 10_000, 3),
        ("shapley_shubik", 300, 10),
        ("shapley_shubik", 400, 100),
        ("shapley_shubik", 40, 10**15),
        ("deegan_packel", 51, 100),
        ("johnston", 51, 100),
        ("nucleolus", 51, 100),
    ):
        yield random_body(index, n, largest)
    yield Case("`shapley_shubik`, United States", afresh(ts.shapley_shubik, lambda: UNITED_STATES))
    for index in (ts.banzhaf, ts.shapley_shubik, voting.deegan_packel, voting.johnston, voting.nucleolus):
        yield Case(f"`{index.__name__}`, the Lisbon rule", afresh(index, lisbon))
    yield Case(
        "`nucleolus`, the weights of Nice", afresh(voting.nucleolus, lambda: voting.weighted_rule(NICE_VOTES, 255))
    )
    for quota in ("> 50%", "85%"):
        job = afresh(ts.shapley_shubik, lambda quota=quota: voting.weighted_rule(FUND, quota), digits=9)
        yield Case(f"`shapley_shubik` to 9 digits, a body like the IMF, quota {quota}", job)
    job = afresh(ts.shapley_shubik, lambda: voting.joint_rule("votes >= 85% & members >= 114", {"votes": FUND}))
    yield Case("`shapley_shubik`, exact, the same with a double majority", job)
    low_bar = "votes > 50% & members >= 1/3"
    job = afresh(ts.shapley_shubik, lambda: voting.joint_rule(low_bar, {"votes": FUND}), digits=9)
    yield Case("`shapley_shubik` to 9 digits, the same with half the votes and a third of the members", job)
    weights, quota = majority(51, 100).integers
    yield Case("`thelma-sym power`, 51 weights", shell("power", "-q", quota, "-w", *weights))
