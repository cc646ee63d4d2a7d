"""Reading logic expressions and GF(2) polynomials from text. The text is never evaluated.

Each piece without brackets is split at its loosest operator. So nothing recurses on length, and long sums are cut up by
``str.split``.
"""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any, NamedTuple

from thelma_sym._backend.allowance import size
from thelma_sym._backend.formula import CONNECTIVES, Formula, comparison, constant
from thelma_sym._backend.numbers import Exact
from thelma_sym.core.brackets import CONSTANTS, MAX_DEPTH, NAME, Reader, without_comments
from thelma_sym.errors import InputError, LimitExceeded, brief

_SIGNED_EXPONENT = re.compile(r"(?<![\w.])(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)[eE][+-][0-9]++")
# The commonest pieces of a long text, which take a shorter way.
_LITERAL = re.compile(f"(~?)({NAME.pattern})")
_TERM = re.compile(rf"\s*+(?:([0-9]{{1,18}}) ?\* ?)?({NAME.pattern})\s*+")
_CALLED = re.compile(r"\b[^\W\d]\w*+$")
_GATES = {"↔": "Equivalent", "|": "Or", "^": "Xor", "&": "And"}
_CALLS = {name.lower(): meaning for name, meaning in CONNECTIVES.items()}
_SPELLINGS = {"and": "&", "or": "|", "xor": "^", "not": "~"}
_SYMBOLS = {"&&": "&", "||": "|", "∧": "&", "∨": "|", "⊕": "^", "¬": "~", "!=": "≠", "!": "~", "<->": "↔", "<=>": "↔"}
_SYMBOLS |= {"->": "→", "=>": "→", ">>": "»", "<<": "«", ">=": "≥", "<=": "≤", "==": "="}
_SYMBOLS |= {"⇒": "→", "⇔": "↔", "−": "-", "–": "-", "’": "'", "′": "'"}  # as word processors set them
_RELATIONS = {"≥": ">=", "≤": "<=", ">": ">", "<": "<", "=": "==", "≠": "!="}
_RELATION = re.compile("([≥≤><=≠])")
_SIGNS = re.compile(r"([+-])")


def parse_logic(text: str) -> Formula:
    """The formula of a logic expression such as ``a & (b | ~c)`` or ``p & (2*a + b >= 2)``."""
    reader = _LogicReader(text)
    return reader.truth(reader.read())


def parse_polynomial(text: str) -> Formula:
    """The formula of a polynomial over GF(2), such as ``a*b + c + 1``."""
    return _PolynomialReader(text).read()


def is_polynomial(text: str) -> bool:
    """Whether text is meant as a polynomial: it has arithmetic, but neither logic nor a comparison."""
    text = without_comments(text)
    if ("+" not in text and "*" not in text) or re.search("[&|~!<>=≥≤≠∧∨¬→↔⇒⇔'’′]", text):
        return False
    return not re.search(r"(?i)\b(?:and|x?or|not)\b", text)


def is_name(text: str) -> bool:
    """Whether an expression can mention a variable of this name."""
    return bool(NAME.fullmatch(text)) and text.lower() not in CONSTANTS and text.lower() not in _SPELLINGS


class _PolynomialReader(Reader):
    def normalized(self, text: str) -> str:
        text = re.sub(r"\bZ\(2\)", "1", text) if "Z(2)" in text else text  # GAP's one
        return text.replace("**", "^").replace("-", "+").replace("−", "+").replace("⊕", "+")

    def flat(self, text: str) -> Formula:
        atoms, terms = self.atoms, []
        for term in text.strip().removeprefix("+").split("+"):
            factors = [atoms.get(factor) or self.factor(factor) for factor in term.split("*")]
            terms.append(Formula("and", [factor for factor in factors if factor is not _ONE]))
        return Formula("xor", terms)

    def factor(self, text: str) -> Formula:
        base, *powers = map(self.atom, text.split("^"))
        if len(powers) > 1 or not all(isinstance(power, int) for power in powers):
            raise InputError(
                f"in a polynomial ^ is a power and takes one whole number, unlike {self.quoted(text)}; XOR is +"
            )
        if not isinstance(base, (int, Formula)):
            raise InputError(f"a coefficient over GF(2) must be a whole number, not {self.quoted(text)}")
        if isinstance(base, int):
            base = _ONE if base % 2 else constant(0)
        self.atoms[text] = Formula("or", (base, _ONE)) if powers == [0] and base is not _ONE else base
        return self.atoms[text]


_ONE = constant(1)


class _Sum(NamedTuple):
    """An arithmetic value: a constant plus weighted truth values."""

    offset: Exact
    terms: list[tuple[Exact, Formula]]


class _LogicReader(Reader):
    def normalized(self, text: str) -> str:
        for spelling, symbol in _SYMBOLS.items():
            text = text.replace(spelling, symbol)
        if any(mark in text for mark in ("e-", "e+", "E-", "E+")):
            text = _SIGNED_EXPONENT.sub(lambda match: self.stored(self.allowance.number(match.group())), text)

        def spell(match: re.Match[str]) -> str:
            # "And(a, b)" at the start of an operand is a call, "a and (b | c)" is not.
            word, start = match.group().lower(), match.start()
            while start and text[start - 1].isspace():
                start -= 1
            follows_operand = start and (text[start - 1].isalnum() or text[start - 1] in "_)]'")
            is_call = word != "not" and text.startswith("(", match.end())
            if is_call and (
                not follows_operand or re.search(r"(?i)\b(and|or|xor|not)$", text[max(0, start - 4) : start])
            ):
                return match.group()
            return _SPELLINGS[word]

        lowered = text.lower()
        return re.sub(r"(?i)\b(?:and|or|xor|not)\b", spell, text) if any(w in lowered for w in _SPELLINGS) else text

    def group(self, before: str, inside: str) -> tuple[str, Any]:
        end = before.rstrip()[-40:]
        if not end or end[-1] in "|&^~" or not (called := _CALLED.search(end)):
            return before, self.flat(inside)
        if called.group().lower() not in _CALLS:
            raise InputError(f"{brief(called.group())} is not one of {', '.join(CONNECTIVES)}; is an operator missing?")
        count, meaning = _CALLS[called.group().lower()]
        args = [self.truth(self.flat(argument)) for argument in inside.split(",")]
        if count not in (None, len(args)):
            raise InputError(f"{called.group()} takes {count} arguments, not {len(args)}")
        return before.rstrip()[: -len(called.group())], meaning(args)

    def flat(self, text: str) -> Any:
        if ("=" in text or "≠" in text) and re.search("[&|^→↔]", text):
            raise InputError(
                f"put brackets round the equation or round its sides in {self.quoted(text)}; "
                "if = only names the function, leave the name out"
            )
        return self.split(text, "↔→|^&")

    def split(self, text: str, operators: str) -> Any:
        """The value of text whose loosest operator is one of ``operators``, which run from loose to tight."""
        atoms = self.atoms
        if match := _LITERAL.fullmatch(text):
            atoms[text] = literal = ~self.named(match[2]) if match[1] else self.named(match[2])
            return literal
        for operator in operators:
            if operator in text:
                rest = operators.partition(operator)[2]
                args = [atoms.get(part) or self.split(part, rest) for part in map(str.strip, text.split(operator))]
                if set(map(type, args)) != {Formula}:
                    args = list(map(self.truth, args))
                if operator == "→":
                    return Formula("or", [*(~premise for premise in args[:-1]), args[-1]])
                if operator == "↔" and len(args) > 2:
                    raise InputError("a chain of <-> is ambiguous; add brackets, or write Equivalent(a, b, c)")
                return CONNECTIVES[_GATES[operator]][1](args)
        atoms[text] = self.relation(text)
        return atoms[text]

    def relation(self, text: str) -> Any:
        if "»" in text or "«" in text:  # sympy's >> and <<, which bind as they do in Python
            first, *rest = re.split("([»«])", text)
            value = self.truth(self.relation(first))
            for arrow, part in zip(rest[::2], rest[1::2]):
                value = CONNECTIVES["Implies"][1](
                    [value, self.truth(self.relation(part))][:: 1 if arrow == "»" else -1]
                )
            return value
        pieces = _RELATION.split(text)
        if len(pieces) == 1:
            return self.sum(text) if re.search("[-+*/]", text) else self.literal(text)
        if len(pieces) > 2 * MAX_DEPTH + 1:
            raise LimitExceeded(f"a chain such as a <= b <= c has at most {MAX_DEPTH:,} comparisons")
        sides, links = [self.sum(side) for side in pieces[::2]], []
        for left, relation, right in zip(sides, pieces[1::2], sides[1:]):
            terms = left.terms + [(-weight, term) for weight, term in right.terms]
            self.allowance.scale([left.offset, right.offset, *(weight for weight, _ in terms)])
            links.append(comparison(terms, _RELATIONS[relation], right.offset - left.offset))
        return links[0] if len(links) == 1 else Formula("and", links)

    def sum(self, text: str) -> _Sum:
        offset: Exact = 0
        terms: list[tuple[Exact, Formula]] = []
        pieces, sign = ["+", *_SIGNS.split(text)], 1
        for index in range(1, len(pieces), 2):
            sign *= -1 if pieces[index - 1] == "-" else 1
            if match := _TERM.fullmatch(pieces[index]):
                terms.append((sign * int(match[1] or 1), self.named(match[2])))
                sign = 1
            elif pieces[index].strip() or index == len(pieces) - 1:
                product = self.product(pieces[index], sign)
                if product.offset:
                    self.afford(offset, product.offset)
                    offset += product.offset
                sign = 1
                terms += product.terms
        return _Sum(offset, terms)

    def product(self, text: str, scale: Exact) -> _Sum:
        pieces, truths, sums = ["*", *re.split("([*/])", text)], [], []
        for operator, factor in zip(pieces[::2], map(self.literal, pieces[1::2])):
            factor = factor.offset if isinstance(factor, _Sum) and not factor.terms else factor
            if operator == "/" and (isinstance(factor, (Formula, _Sum)) or not factor):
                raise InputError(f"{self.quoted(text)} must divide by a number other than zero")
            if isinstance(factor, Formula):
                truths.append(factor)
            elif isinstance(factor, _Sum):
                sums.append(factor)
            else:
                scale = self.times(scale, factor if operator == "*" else Fraction(1, factor))
        if len(sums) + bool(truths) > 1:
            raise InputError(f"multiply out {self.quoted(text)}: a sum can be multiplied only by a number")
        if sums:
            offset, terms = sums[0]
            self.allowance.spend(len(terms) * (4 if scale == 1 else 128))  # each bracket handles its terms again
            terms = terms if scale == 1 else [(self.times(scale, weight), term) for weight, term in terms]
            return _Sum(self.times(scale, offset), terms)
        if truths:
            return _Sum(0, [(scale, truths[0] if len(truths) == 1 else Formula("and", truths))])
        return _Sum(scale, [])

    def times(self, left: Exact, right: Exact) -> Exact:
        self.afford(left, right)
        product = right if left == 1 else left * right
        return product.numerator if product.denominator == 1 else product

    def afford(self, left: Exact, right: Exact) -> None:
        """Pay for adding or multiplying two numbers."""
        is_whole = type(left) is type(right) is int
        self.allowance.spend(size(left) + size(right) + (0 if is_whole else 200), divides=not is_whole)

    def literal(self, text: str) -> Any:
        core = text.strip().rstrip("'").lstrip("~ \t\r\n")
        value, negations = self.atom(core), text.count("~") + text.count("'")
        if not negations:
            return value
        return ~self.truth(value) if negations % 2 else self.truth(value)

    @staticmethod
    def truth(value: Any) -> Formula:
        if isinstance(value, Formula):
            return value
        if isinstance(value, int) and value in (0, 1):
            return constant(value)
        if isinstance(value, _Sum) and not value.offset and len(value.terms) == 1 == value.terms[0][0]:
            return value.terms[0][1]  # a product of truth values
        raise InputError(
            "a number or a sum stands where a truth value belongs: write | for OR and & for AND, "
            "compare it as in a + b >= 2, or read the text as a polynomial"
        )
