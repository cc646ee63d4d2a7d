import io
from fractions import Fraction

import pytest

import thelma_sym as ts


def read(text, *column, **options):
    return ts.read_voters(io.StringIO(text), *column, **options)


@pytest.mark.parametrize(
    "text",
    [
        "state,people\nNew Red,1200500\nBlue,35\n",
        "New Red,1200500\nBlue,35\n",
        "Council of 2014\n\nNew Red,1200500\nBlue,35\n",
        ",who,votes\n,New Red,1200500\n,Blue,35\n",
        "who,2014 census\nNew Red,1200500\nBlue,35\n",
        "Council of 2014\n\nState;2014\nNew Red;1.200.500\nBlue;35\nTotal;1.200.535\n",
        'votes,who\n"1,200,500",New Red\n35,Blue\n',
        "#\tname\tcode\tvotes\n1\tNew Red\tR\t1 200 500\n2\tBlue\tB\t35\n",
        ",who,votes\n0,New Red,1200500.0\n1,Blue,35\n",
    ],
)
def test_ways_to_list_voters(text):
    assert read(text) == {"New Red": 1200500, "Blue": 35}


def test_totals():
    assert list(read("who,share\na,33.3%\nb,33.3%\nc,33.3%\nTotal,100%\n").values()) == [Fraction(333, 10)] * 3
    assert read("who,votes\na,2\nb,1\n,3\n") == {"a": 2, "b": 1}
    assert len(read("who,votes\na,3\nb,1\nc,2\nd,6\nTotal,12\n")) == 4
    assert read("who,votes\na,1\nb,2\nTotal votes,3\n") == {"a": 1, "b": 2}
    assert len(read("who,votes\na,50\nb,25\nc,15\nd,10\n")) == 4


def test_nameless_voters_and_several_weightings():
    assert read("votes\n3\n0.1\n") == {"x1": 3, "x2": Fraction(1, 10)}
    assert read("who,seats,votes\na,1,7\nb,2,9\n", "Votes") == {"a": 7, "b": 9}
    assert read('who,votes\na,"1,200"\nb,3\n', decimal=".") == {"a": 1200, "b": 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,seats,votes\na,1,7\nb,2,9\n", "--column"),
        ("who,votes\na,1\na,2\n", "two voters"),
        ("who,votes\na,1\nb,\nc,2\n", "line 3"),
        ("who,votes\na,1\nb,two\nc,2\n", "line 3"),
        ("who,votes\na,1\n,4\nc,2\n", "line 3"),
        ('who,votes\na,"1,200"\nb,3\n', "--decimal"),
        ("who,votes\nShell,12\nBP,25\nTotal,20\n", "line 4 names no voter"),
        ("wer;Anteil\na;35,5 %\nb;30 %\nc;34,5 %\nSumme;100 %\n", "line 5 holds the sum"),
        ("who,votes\nEU,66\n" + "".join(f"s{i},{i}\n" for i in range(1, 12)), "line 2 holds the sum"),
        ("Land,2014\na,4\nb,3\n", "header with a year"),
        ("a,48*\nb,30\nc,15\n", "line 1 may be a header, or a voter"),
        ("a,n/a\nb,30\nc,15\n", "line 1 may be a header, or a voter"),
        ("a\nb,30\nc,15\n", "line 1 may be a title or a voter"),
        ("who,votes,,\na,5,,\nb,3,new,ask\nc,2,,\n", "line 2 may be a title or a voter"),
        ("who,what\na,b\n", "no column of weights"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(ts.InputError, match=cause):
        read(text)
