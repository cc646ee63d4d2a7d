"""Real voting rules as text, and random weighted ones."""

import random

from thelma_sym import ThresholdElement


def total(prefix, count):
    return " + ".join(f"{prefix}{i}" for i in range(1, count + 1))


SECURITY_COUNCIL = f"p1 & p2 & p3 & p4 & p5 & ({total('p', 5)} + {total('m', 10)} >= 9)"

_POPULATION = " + ".join(f"{share}*p{i}" for i, share in enumerate((34, 29, 9, 7, 5, 5, 4, 3, 3, 1), 1))
CANADA = f"({total('p', 10)} >= 7) & ({_POPULATION} >= 50)"

_HOUSE, _SENATE = total("r", 435), total("s", 100)
UNITED_STATES = (
    f"({_HOUSE} >= 218) & President & (({_SENATE} >= 51) | ({_SENATE} >= 50) & VicePresident)"
    f" | ({_HOUSE} >= 290) & ({_SENATE} >= 67)"
)


def majority(n, largest, seed=0):
    weights = ThresholdElement.random(n, 1, largest, seed=seed).weights
    return ThresholdElement(weights, sum(weights) // 2 + 1)


def hidden(element):
    """The element's function, written so that its weights are not at hand."""
    f = element.function
    return f & "x1" | f & "~x1"


def weighted_sum(prefix, weights):
    return " + ".join(f"{weight}*{prefix}{i}" for i, weight in enumerate(weights, 1))


def shareholders(n, seed=0):
    """Votes that fall off with the rank, as in the IMF: the largest of 190 holds about a sixth."""
    rng = random.Random(seed)
    return [int(10**6 * rng.uniform(0.8, 1.2) / rank) + 1400 for rank in range(1, n + 1)]


def share(weights, percent, prefix="x"):
    return f"({weighted_sum(prefix, weights)} >= {-(-sum(weights) * percent // 100)})"


def small_weights(n, largest, seed=0):
    return random.Random(seed).choices(range(1, largest + 1), k=n)


def nested(heads, innermost):
    return "".join(f"{head} (" for head in heads) + innermost + ")" * len(heads)


def chain(n, innermost="y"):
    return nested([f"x{i} |" if i % 2 else f"~x{i} &" for i in range(1, n)], innermost)


def comparator(bits):
    """a >= b, with the highest bit first."""
    return nested([f"a{i} & ~b{i} | ~(a{i} ^ b{i}) &" for i in range(1, bits)], f"a{bits} | ~b{bits}")


def ripple_comparator(bits):
    """a >= b as the carry out of a - b, with the lowest bit first."""
    return "(" * bits + "c" + "".join(f" & (a{i} | ~b{i}) | a{i} & ~b{i})" for i in range(1, bits + 1))


def flat_comparator(bits):
    """a > b as in a data sheet: some bit is greater, and all higher bits are equal."""
    return " | ".join(
        " & ".join([f"a{i} & ~b{i}", *(f"~(a{j} ^ b{j})" for j in range(i + 1, bits + 1))]) for i in range(1, bits + 1)
    )


def binary(prefix, bits):
    return weighted_sum(prefix, [1 << i for i in range(bits)])


def decision_list(n, width):
    rng = random.Random(n)
    tests = [" & ".join(f"{rng.choice(('', '~'))}x{i}_{j}" for j in range(width)) for i in range(n)]
    return nested([rng.choice((f"{test} |", f"~({test}) &")) for test in tests], "y")


def tie_break(weights, breaker):
    votes, half = weighted_sum("v", weights), sum(weights) // 2
    return f"({votes} > {half}) | ({votes} == {half}) & ({breaker})"


def districts(seats, voters):
    wins = " + ".join(f"{s}*({total(f'd{i}_', voters)} > {voters // 2})" for i, s in enumerate(seats))
    return f"{wins} > {sum(seats) // 2}"


def federal(k):
    house, senate = total("r", 435 * k), total("s", 100 * k)
    passed = f"({house} > {435 * k // 2}) & P & (({senate} > {50 * k}) | ({senate} >= {50 * k}) & V)"
    return f"{passed} | ({house} >= {290 * k}) & ({senate} >= {67 * k})"


def lisbon(n):
    members = total("x", n)
    return f"{share(shareholders(n), 65)} & ({members} >= {n * 55 // 100 + 1}) | ({members} >= {n - 3})"


def nice(n):
    people = shareholders(n)
    votes = [int((count / 1400) ** 0.5) + 2 for count in people]
    return f"{share(votes, 74)} & {share(people, 62)} & ({total('x', n)} > {n // 2})"


def joined(operator, terms):
    return f" {operator} ".join(f"({term})" for term in terms)


def random_terms(n, count, operator):
    rng = random.Random(count)
    return [f" {operator} ".join(f"x{i}" for i in rng.sample(range(n), 8)) for _ in range(count)]


#: Rules as people write them: the text at k times the usual size, and whether the rule is threshold.
RULES = {
    "a simple majority of 435": (lambda k: f"{total('x', 435 * k)} > {435 * k // 2}", True),
    "51 weights up to 55": (lambda k: share(small_weights(51 * k, 55), 50), True),
    "190 shareholders": (lambda k: share(shareholders(190 * k), 85), True),
    "190 shareholders, and a golden share": (lambda k: f"g & x1 & {share(shareholders(190 * k), 50)}", True),
    "5 vetoes and 9 votes of 15": (
        lambda k: f"({total('p', 5 * k)} >= {5 * k}) & ({total('p', 5 * k)} + {total('m', 10 * k)} >= {9 * k})",
        True,
    ),
    "100 votes, and a casting vote": (lambda k: tie_break([1] * (100 * k), "chair"), True),
    "190 shareholders, and a casting vote": (lambda k: tie_break(shareholders(190 * k), "chair"), True),
    "12 weights, and ties broken by 50 priorities": (lambda k: tie_break(small_weights(12, 30), chain(50 * k)), True),
    "100 priorities above 20 weights": (lambda k: chain(100 * k, share(small_weights(20, 99), 50, "v")), True),
    "5 classes of 20 votes, each breaking the ties of the last": (
        lambda k: nested([tie_break([1] * (20 * k), "")[:-2].replace("v", f"c{i}_") for i in range(5)], "chair"),
        True,
    ),
    "a majority of the votes, cast by at least 2 of 190": (
        lambda k: f"{share(shareholders(190 * k), 50)} & ({total('x', 190 * k)} >= 2)",
        True,
    ),
    "two chambers of 435 and 100": (
        lambda k: f"({total('r', 435 * k)} > {217 * k}) & ({total('s', 100 * k)} > {50 * k})",
        False,
    ),
    "US federal law": (federal, False),
    "a majority of 200 with 40 of a minority of 80": (
        lambda k: f"({total('a', 120 * k)} + {total('b', 80 * k)} > {100 * k}) & ({total('b', 80 * k)} >= {40 * k})",
        False,
    ),
    "85% of the votes and 60% of 190 members": (
        lambda k: f"{share(shareholders(190 * k), 85)} & ({total('x', 190 * k)} >= {114 * k})",
        False,
    ),
    "a double majority of 27, with a blocking minority": (lambda k: lisbon(27 * k), False),
    "a triple majority of 27": (lambda k: nice(27 * k), False),
    "majorities of two weightings of 50": (
        lambda k: f"{share(shareholders(50 * k), 60)} & {share(small_weights(50 * k, 10**6), 60)}",
        False,
    ),
    "51 weighted districts of 9 voters": (lambda k: districts(small_weights(51 * k, 55), 9), False),
    "a majority of 9 majorities of 9": (lambda k: districts([1] * (9 * k), 9 * k), False),
    "a chain of 100 priorities": (lambda k: chain(100 * k), True),
    "a chain of 100 priorities, written from the last": (
        lambda k: "(" * (100 * k) + "y" + "".join(f" {'|&'[i % 2]} x{i})" for i in range(100 * k)),
        True,
    ),
    "a >= b on 64 bits": (lambda k: comparator(64 * k), True),
    "a >= b on 64 bits, as a ripple carry": (lambda k: ripple_comparator(64 * k), True),
    "a > b on 16 bits, as a sum of products": (lambda k: flat_comparator(16 * k), True),
    "a + b >= c on 32 bits": (
        lambda k: f"{binary('a', 32 * k)} + {binary('b', 32 * k)} >= {binary('c', 32 * k)}",
        True,
    ),
    "a == b on 64 bits": (lambda k: joined("&", (f"~(a{i} ^ b{i})" for i in range(64 * k))), False),
    "a number of 32 bits within a range": (
        lambda k: f"({binary('a', 32 * k)} >= {3 ** (19 * k)}) & ({binary('a', 32 * k)} <= {3 ** (20 * k)})",
        False,
    ),
    "a selector among 64 inputs": (lambda k: joined("|", (f"s{i} & x{i}" for i in range(64 * k))), False),
    "an enable and any of 1,000 requests": (lambda k: f"v & ({total('x', 1000 * k).replace('+', '|')})", True),
    "the parity of 1,000": (lambda k: total("x", 1000 * k).replace("+", "^"), False),
    "a decision list of 100 literals": (lambda k: decision_list(100 * k, 1), True),
    "a decision list of 50 pairs": (lambda k: decision_list(50 * k, 2), False),
    "100 priorities above 7 of 10 with half the people": (lambda k: chain(100 * k, CANADA), False),
    "50 random terms on 100 inputs": (lambda k: joined("|", random_terms(100 * k, 50 * k, "&")), False),
    "50 random clauses on 100 inputs": (lambda k: joined("&", random_terms(100 * k, 50 * k, "|")), False),
    "a perceptron of 64 inputs, with an enable": (
        lambda k: f"e & ({weighted_sum('x', small_weights(32 * k, 127))} >= {weighted_sum('y', range(1, 32 * k + 1))})",
        True,
    ),
}
