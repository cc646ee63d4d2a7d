"""Lists of voters in CSV: a row for each, with a column of names and one or more columns of weights."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from thelma_sym._backend.numbers import Exact, exact
from thelma_sym.core.names import default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.csv_table import is_number, read_table
from thelma_sym.formats.text import File, read

#: Headings of the names, which show a header even if the weights are headed by a year.
_NAME_HEADING = re.compile(r"(?i)name|voter|member|member state|state|country|party|shareholder")
#: Headings of columns that only number the rows.
_NUMBER_HEADING = re.compile(r"(?i)|#|id|no\.?|nr\.?|rank|index")
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?|sum")


def read_voters(file: File, column: str | None = None, *, decimal: str | None = None) -> dict[str, Exact]:
    r"""Each voter's weight, by name. Without a column of names, the voters are x1 ... xn.

    ``column`` chooses among several columns of weights. ``decimal`` is "." or ",", where a number such as 1,200 could
    be read in both ways. A last row called Total is left out.

    >>> from io import StringIO
    >>> read_voters(StringIO("party;seats \n Red;41 \n Blue;35 \n Total;76"))
    {'Red': 41, 'Blue': 35}
    """
    weightings = read_weightings(file, None if column is None else [column], decimal)
    if len(weightings) > 1:
        raise InputError(f"the file has the weights {brief(list(weightings))}; choose one with column= or --column")
    return next(iter(weightings.values()))


def read_weightings(file: File, columns: Iterable[str] | None, decimal: str | None) -> dict[str, dict[str, Exact]]:
    """The weights in these columns, or by default in all columns of numbers, by column and then by voter."""
    from thelma_sym.formats.data_csv import DataFile

    text = read(file)
    with text.named_in_errors():
        table = read_table(text.content)
        has_header = table.header is not None or any(map(_NAME_HEADING.fullmatch, table.rows[0]))
        data = DataFile(text.content, header=has_header, decimal=decimal)
        every = range(len(data.names))
        numeric = [j for j in every if 2 * sum(map(is_number, data.cells(j))) >= len(data.rows)]
        headed = [j for j in every if data.header and _NAME_HEADING.fullmatch(data.header[j])]
        naming = [j for j in headed if j not in numeric or len(numeric) > 1] or [j for j in every if j not in numeric]
        voters = tuple(data.cells(naming[0])) if naming else default_names(len(data.rows))
        voters = voters[:-1] if _TOTAL.fullmatch(voters[-1]) else voters
        for line, voter in zip(data.lines, voters):
            if not voter or _TOTAL.fullmatch(voter):
                raise InputError(f"line {line} does not name a voter; name one, or remove the line")
        if len(set(voters)) < len(voters):
            raise InputError(f"two voters are called {brief(Counter(voters).most_common(1)[0][0])}; rename one")

        if columns is None:
            chosen = [j for j in numeric if not (data.header and _NUMBER_HEADING.fullmatch(data.header[j]))]
            chosen = [j for j in chosen if j not in naming[:1]]
        else:
            chosen = list(map(data.position, columns))
        if not chosen:
            raise InputError("the table has no column of weights; give each voter a row with a name and a number")
        found = {}
        for j in chosen:
            cells = data.table([j], [data.names[j]]).column(0, is_numeric=True)
            weights = [cells.value(rank) for rank in cells.ranks[: len(voters)]]
            if None in weights:
                raise InputError(f"line {data.lines[weights.index(None)]} has no weight in {brief(data.names[j])}")
            found[data.names[j]] = dict(zip(voters, map(exact, weights)))
    return found
