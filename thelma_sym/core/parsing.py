"""The one parser: tokens become a formula by operator precedence. The text is never evaluated.

This is Dijkstra's shunting-yard algorithm (1961). A stack holds the operators that still wait for an operand, so
nothing recurses on length or depth. A run of operators of one precedence, as in a + b - c, is one entry of that stack.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import ClassVar, TypeAlias

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.formula import CONNECTIVES, Formula, constant, linear, variable
from thelma_sym.core import arithmetic
from thelma_sym.core.arithmetic import Parsed, Sum
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.tokens import CONSTANTS, GAP_ONE, NAME, NUMBER, RULE, is_name, weighted_rule
from thelma_sym.errors import InputError, brief

#: How tightly an operator binds, from the loosest on. They are plain integers; an Enum is much slower to look up.
BRACKET, EQUIVALENCE, IMPLICATION, OR, XOR, AND, SYMPY_IMPLICATION = range(7)
PYTHON_NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, NOT = range(7, 14)

#: The token for a + that a reading takes for OR. The tokenizer never makes it.
TEXTBOOK_OR = "+ "
RELATIONS = {">=", "<=", ">", "<", "==", "=", "!="}
_GATES = {OR: "or", XOR: "xor", AND: "and"}
#: sympy's connectives by the token that calls them. The tokenizer has made signs of the words "and" and "or".
_CALLS = {{"And": "&", "Or": "|"}.get(name, name.lower()): name for name in CONNECTIVES}
#: Between two names, one of these words is meant as an operator, and so is no factor of a product.
OPERATOR_WORDS = {*_CALLS, "iff", "if", "then", "else", "is", "equals", "unless"}
#: A variable as textbooks write it, which may stand beside another without a sign.
LETTER = re.compile(r"[^\W\d_](?:_?[0-9]+|[₀-₉]+|\[[0-9]+\])?")

#: An operator that waits for its last operand: its level, the operands so far, and the sign after each.
Pending: TypeAlias = tuple[int, list[Parsed], list[str]]


class BracketsMissing(InputError):
    """A text makes sense in this reading, but can be bracketed in two ways."""


class Parser:
    """Reads logic, in which inequalities and weighted rules may stand as truth values.

    ``variables`` names the voters of the weighted rules.
    """

    INFIX: ClassVar[Mapping[str, int]] = {
        "<->": EQUIVALENCE,
        **dict.fromkeys(("->", "=>", "←"), IMPLICATION),
        **dict.fromkeys(("|", TEXTBOOK_OR), OR),
        **dict.fromkeys(("xor", "^"), XOR),
        "&": AND,
        **dict.fromkeys((">>", "<<"), SYMPY_IMPLICATION),
        **dict.fromkeys(RELATIONS, COMPARISON),
        **dict.fromkeys("+-", SUM),
        **dict.fromkeys("*/", PRODUCT),
    }
    PREFIX: ClassVar[Mapping[str, int]] = {"~": NOT, "not": PYTHON_NOT, "-": SIGN, "+": SIGN}
    CALLS: ClassVar[Mapping[str, str]] = _CALLS

    def __init__(self, tokens: list[str], length: int, variables: Names | None = None) -> None:
        self.tokens, self.variables, self.allowance = tokens, variables, Allowance(length)
        self.present = set(tokens)
        #: The value of each name, number and rule that has been met.
        self.atoms: dict[str, Parsed] = {}
        #: A long normal form negates a few variables over and over. Making each negation once halves its time.
        self.negation = cache(Formula.__invert__)
        self.voters: list[Formula] | None = None
        #: The equations without brackets round them. In a & b == c, the == may be meant to bind first or last.
        self.bare_equations: set[Formula] = set()

    def formula(self) -> Formula:
        """The truth value of the whole text."""
        return self.truth(self.value())

    def value(self) -> Parsed:
        """The value of the whole text."""
        # Each token either follows an operand, as an operator or a bracket does, or else begins one. An operand that
        # follows another does both, since a sign of multiplication is understood between them.
        tokens, atoms, infix = self.tokens, self.atoms, self.INFIX
        stack: list[Pending] = [(BRACKET, [], [""])]  # a bracket's first sign is the connective that it calls
        value: Parsed | None = None  # the operand that has just ended, if one has
        called = ""
        for index, token in enumerate(tokens):
            if value is not None:
                level = infix.get(token)
                if level is None and token == "'" and "~" in self.PREFIX:
                    value = self.negation(self.truth(value))
                    continue
                if level is None and token in (")", ","):
                    value = self._end_argument(stack, value, token)
                    continue
                binding = level or self._unwritten_product(index)
                while stack[-1][0] > binding:
                    value = self._apply(stack.pop(), value)
                if stack[-1][0] != binding:
                    stack.append((binding, [], []))
                stack[-1][1].append(value)
                stack[-1][2].append(token if level else "*")
                value = None
                if level:
                    continue
            if (value := atoms.get(token)) is not None:
                continue
            if token == "(":
                stack.append((BRACKET, [], [called]))
                called = ""
            elif token in self.PREFIX:
                stack.append((self.PREFIX[token], [], [token]))
                if len(stack) > 3 and stack[-1] == stack[-2] == stack[-3]:
                    del stack[-2:]  # three equal signs in a row do what one does
            elif token.lower() in self.CALLS and tokens[index + 1 : index + 2] == ["("]:
                called = self.CALLS[token.lower()]
            else:
                value = self._atom(index)
        if value is None:
            raise InputError(f"an operand is missing at the end of {self._near(len(tokens))}")
        while len(stack) > 1:
            if stack[-1][0] == BRACKET:
                raise InputError("the expression has a '(' that is never closed")
            value = self._apply(stack.pop(), value)
        return value

    def _end_argument(self, stack: list[Pending], value: Parsed, token: str) -> Parsed | None:
        """Finish what stands before a comma or a closing bracket. The latter gives the value of the bracket."""
        while stack[-1][0] != BRACKET:
            value = self._apply(stack.pop(), value)
        _, arguments, (called,) = stack[-1]
        if token == "," and not called:
            raise InputError("a comma stands only between the arguments of a call such as And(a, b); write 2.5 for 2,5")
        arguments.append(value)
        if token == ",":
            return None
        if len(stack) == 1:
            raise InputError("the expression has a ')' that closes nothing")
        stack.pop()
        if isinstance(value, Formula):
            self.bare_equations.discard(value)
        return self._call(called, arguments) if called else value

    def _call(self, name: str, arguments: list[Parsed]) -> Parsed:
        count, meaning = CONNECTIVES[name]
        if count not in (None, len(arguments)):
            raise InputError(f"{name} takes {count} arguments, not {len(arguments)}")
        return meaning(list(map(self.truth, arguments)))

    def _atom(self, index: int) -> Parsed:
        """The value of a name, a number or a weighted rule."""
        token = self.tokens[index]
        value: Parsed
        if token.lower() in CONSTANTS:
            value = constant(CONSTANTS[token.lower()])
        elif is_name(token):
            value = variable(token)
        elif re.fullmatch("0[01]+", token) and self.present.isdisjoint(RELATIONS):
            raise InputError(
                f"{brief(token)} may be a truth vector (pass it alone, or to from_table), "
                "or a number (write it without leading zeros)"
            )
        elif NUMBER.fullmatch(token):
            value = self.allowance.number(token)
        elif RULE.fullmatch(token) and "~" in self.PREFIX:
            value = self._rule(token)
        elif token in self.INFIX or token in (")", ",", "'"):
            raise InputError(f"an operand is missing in {self._near(index)}")
        else:
            raise InputError(f"unexpected {brief(token)} in {self._near(index)}")
        if token.lower() not in _CALLS:
            self.atoms[token] = value
        return value

    def _rule(self, token: str) -> Formula:
        weights, quota = weighted_rule(token, self.allowance)
        if self.voters is None:
            names = default_names(len(weights))
            if self.variables is not None and len(self.variables) == len(names):
                names = self.variables
            self.voters = list(map(variable, names))
        if len(weights) != len(self.voters):
            raise InputError(
                f"one rule has {len(self.voters)} weights and another {len(weights)}; give an absent voter the weight 0"
            )
        return linear(weights, quota, self.voters)

    def _unwritten_product(self, index: int) -> int:
        """Check that two operands may stand side by side, as in ``P' Q`` and ``2 x1``, and are no slip or prose."""
        left, right = self.tokens[index - 1 : index + 1]
        if right != "(" and right not in self.PREFIX and right not in self.atoms and not is_name(right):
            self._atom(index)  # this refuses a sign that is unknown
        words = [token for token in (left, right) if NAME.fullmatch(token) and not LETTER.fullmatch(token)]
        is_sum, is_inequality = bool(self.present & {"+", TEXTBOOK_OR}), bool(self.present & RELATIONS)
        if right == "(" and is_name(left):
            # A word before a bracket is a factor only in a textbook's sum. Nobody writes the product f a as f(a).
            has_one_argument = self.tokens[index + 2 : index + 3] == [")"]
            is_primed = self.tokens[index + 3 : index + 4] == ["'"]
            if (words and (is_inequality or not is_sum)) or (has_one_argument and not is_primed):
                raise InputError(f"{brief(left)} is not one of {', '.join(CONNECTIVES)}; is an operator missing?")
        if NUMBER.fullmatch(left):
            is_product = is_inequality
        else:
            is_textbook = is_sum or "'" in self.present or not words
            is_product = is_textbook and "&" not in self.present and OPERATOR_WORDS.isdisjoint(map(str.lower, words))
        if not is_product or NUMBER.fullmatch(right) or RULE.fullmatch(right):
            raise InputError(f"an operator is missing in {self._near(index)}")
        return PRODUCT

    def _apply(self, pending: Pending, last: Parsed) -> Parsed:
        """The value of a run of operators, now that its last operand is known."""
        level, operands, signs = pending
        operands.append(last)
        if level in _GATES:
            return Formula(_GATES[level], self._truths(operands))
        if level in (NOT, PYTHON_NOT):
            negation = self.negation(self.truth(last))
            if isinstance(last, Formula) and last in self.bare_equations:
                self.bare_equations.add(negation)
            return negation
        if level == PRODUCT:
            return arithmetic.multiplied(self.allowance, operands, signs)
        if level in (SUM, SIGN):
            return arithmetic.added(self.allowance, [0, last] if level == SIGN else operands, signs)
        if level != COMPARISON:
            return _arrows(level, self._truths(operands), signs)
        holds = arithmetic.compared(self.allowance, operands, signs)
        if not {"==", "=", "!="}.isdisjoint(signs):
            self.bare_equations.add(holds)
        return holds

    def _truths(self, operands: list[Parsed]) -> list[Formula]:
        """The operands of a connective."""
        args = [operand if isinstance(operand, Formula) else self.truth(operand) for operand in operands]
        if self.bare_equations and not self.bare_equations.isdisjoint(args):
            raise BracketsMissing("an equation stands beside a connective; put brackets round it or round its sides")
        return args

    def truth(self, value: Parsed) -> Formula:
        """A value in a place where a truth value belongs."""
        if isinstance(value, Formula):
            return value
        if not isinstance(value, Sum) and value in (0, 1):
            return constant(int(value))
        if isinstance(value, Sum) and not value.offset and [weight for weight, _ in value.terms] in ([0], [1]):
            weight, term = value.terms[0]
            return term if weight else Formula("and", (term, constant(0)))
        raise InputError(
            "a number or a sum stands where a truth value belongs: write | for OR and & for AND, "
            "compare it as in a + b >= 2, or read the text with from_polynomial"
        )

    def _near(self, index: int) -> str:
        """The tokens round a place, for a message."""
        return brief(" ".join(map(str.strip, self.tokens[max(0, index - 3) : index + 3])))


class PolynomialParser(Parser):
    """Reads a polynomial over GF(2), in which x*x is x."""

    INFIX: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys(("+", "-", "xor"), SUM),
        "*": PRODUCT,
        **dict.fromkeys(("^", "**"), POWER),
    }
    PREFIX: ClassVar[Mapping[str, int]] = dict.fromkeys("+-", SIGN)
    CALLS: ClassVar[Mapping[str, str]] = {}

    def _atom(self, index: int) -> Parsed:
        return 1 if self.tokens[index] == GAP_ONE else super()._atom(index)

    def _apply(self, pending: Pending, last: Parsed) -> Parsed:
        level, operands, _ = pending
        if level == POWER:
            if len(operands) > 1 or not isinstance(last, int):
                raise InputError("in a polynomial ^ is a power and takes one whole number; XOR is +")
            base = self.truth(operands[0])
            return base if last else Formula("or", (base, constant(1)))
        return Formula("and" if level == PRODUCT else "xor", self._truths([*operands, last]))

    def truth(self, value: Parsed) -> Formula:
        if not isinstance(value, (Formula, int)):
            raise InputError(f"a coefficient over GF(2) must be a whole number, not {brief(str(value))}")
        # As an empty product, 1 is a monomial like any other.
        return value if isinstance(value, Formula) else Formula("and") if value % 2 else constant(0)


def _arrows(level: int, args: list[Formula], signs: list[str]) -> Formula:
    """A run of equivalences or implications. Arrows group from the right, and sympy's >> and << from the left."""
    if len(args) > 2 and (level == EQUIVALENCE or "←" in signs):
        raise BracketsMissing(f"a chain of {signs[0]} is ambiguous; add brackets, or write Equivalent(a, b, c)")
    if level == EQUIVALENCE:
        return CONNECTIVES["Equivalent"][1](args)
    if level == IMPLICATION and "←" not in signs:
        return Formula("or", [*(~premise for premise in args[:-1]), args[-1]])
    value = args[0]
    for sign, operand in zip(signs, args[1:]):
        value = Formula("or", (~value, operand) if sign == ">>" else (value, ~operand))
    return value
