"""Real and textbook voting bodies, and the definitions of the indices by brute force."""

import random
from fractions import Fraction
from itertools import combinations

import thelma_sym as ts
from thelma_sym import voting

#: The populations that the Council of the EU used in 2014 (Eurostat).
EU_2014 = {
    "DE": 80780000, "FR": 65856609, "UK": 64308261, "IT": 60782668, "ES": 46507760, "PL": 38495659,
    "RO": 19942642, "NL": 16829289, "BE": 11203992, "EL": 10992589, "CZ": 10512419, "PT": 10427301,
    "HU": 9879000, "SE": 9644864, "AT": 8507786, "BG": 7245677, "DK": 5627235, "FI": 5451270,
    "SK": 5415949, "IE": 4604029, "HR": 4246700, "LT": 2943472, "SI": 2061085, "LV": 2001468,
    "EE": 1315819, "CY": 858000, "LU": 549680, "MT": 425384,
}  # fmt: skip
NICE_VOTES = [29] * 4 + [27] * 2 + [14, 13] + [12] * 5 + [10] * 3 + [7] * 5 + [4] * 5 + [3]
NICE_PEOPLE = [170, 123, 122, 120, 82, 80, 47, 33, 22, 21, 21, 21, 21, 18, 17, 17, 11, 11, 11, 8, 8, 5, 4, 3, 2, 1, 1]


def lisbon():
    return voting.joint_rule("population >= 65% & members >= 55% | members >= 25", {"population": EU_2014})


def nice():
    weightings = {"votes": NICE_VOTES, "people": NICE_PEOPLE}
    return voting.joint_rule("votes >= 255 and members >= 14 and people >= 620", weightings)


def random_rules(count, seed, most=7):
    """Weighted rules, double majorities, rules of two weightings, with vetoes and blocs, and bare tables."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        n = rng.randint(1, most)
        one, other = (
            voting.weighted_rule(weights := rng.choices(range(8), k=n), rng.randint(1, sum(weights) + 1)).function
            for _ in range(2)
        )
        few, many = (voting.head_count(one.names, quota).function for quota in sorted(rng.choices(range(n + 1), k=2)))
        f = [one, one & few, one & few | many, one & other, one | other, one][len(found) % 6]
        if len(found) % 5 == 0:
            f = voting.with_veto(f, f.names[-1:])
        if len(found) % 7 == 0:
            f = voting.with_blocs(f, {"bloc": f.names[1:3]}) if n > 1 else f
        if len(found) % 6 == 5:
            f = ts.BooleanFunction.from_table(f.table)
        if 0 < f.count() < 2**f.arity:
            found.append(f)
    return found


class Game:
    """A rule as its list of winning coalitions."""

    def __init__(self, f):
        self.n = f.arity
        self.all = [frozenset(c) for k in range(self.n + 1) for c in combinations(range(self.n), k)]
        self.winning = {c for c in self.all if f([int(i in c) for i in range(self.n)])}
        self.critical = {c: {i for i in c if c - {i} not in self.winning} for c in self.winning}
        self.minimal = [c for c in self.winning if self.critical[c] == c]

    def sums(self, coalitions, portion, normalized=False):
        totals = [sum(Fraction(portion(c)) for c in coalitions if i in self.critical[c]) for i in range(self.n)]
        return [total / sum(totals) for total in totals] if normalized else totals
