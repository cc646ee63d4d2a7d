"""Real voting rules as text, and random weighted ones."""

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
