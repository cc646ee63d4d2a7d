"""Find the certificate for the dimension of the Lisbon rule: python tests/benchmarks/find_lisbon.py doc/lisbon.json

``synthesize`` finds the network and the bound. This script then drops the coalitions and obstructions that the bound
can do without, and checks the network once more on every coalition, by plain arithmetic.
"""

import sys
from pathlib import Path

import numpy as np

import thelma_sym as ts
from thelma_sym._backend.budget import Budget
from thelma_sym.synthesis.colouring import refutation

sys.path.insert(0, str(Path(__file__).parent.parent))
from voting.bodies import EU_2014, lisbon


def refuted(proof, points, obstructions):
    """The proof of the same bound from just these points and obstructions, or None if they do not suffice."""
    listed = [o for o in obstructions if set(o.false_points) <= set(points)]
    groups = [[points.index(point) for point in o.false_points] for o in listed]
    lemmas = refutation(len(points), groups, proof.bound - 1, Budget())
    return None if lemmas is None else ts.Conflicts("and", proof.bound, points, listed, proof.names, lemmas=lemmas)


def shortened(proof):
    for point in proof.points[::-1]:
        proof = refuted(proof, [other for other in proof.points if other != point], proof.listed) or proof
    for obstruction in proof.listed[::-1]:
        proof = refuted(proof, proof.points, [other for other in proof.listed if other != obstruction]) or proof
    return proof


def subset_sums(weights):
    sums = np.zeros(1, np.int64)
    for weight in weights:
        sums = np.concatenate((sums, sums + weight))
    return sums


def winning_coalitions(network):
    """Their number, after comparing the network with the treaty on each of the 2**28 coalitions."""
    people = [EU_2014[name] for name in network.names]
    rows = [people, [1] * 28, *(element.integers[0] for element in network.elements)]
    first, last = (np.array([subset_sums(row[part]) for row in rows]) for part in (slice(12), slice(12, 28)))
    thresholds, count = np.array([[element.integers[1]] for element in network.elements]), 0
    for start in first.T:
        sums = last + start[:, None]
        wins = ((sums[1] >= 16) & (100 * sums[0] >= 65 * sum(people))) | (sums[1] >= 25)
        assert np.array_equal(wins, (sums[2:] >= thresholds).all(axis=0))
        count += int(wins.sum())
    return count


def main(path, seeds=8):
    rule = lisbon()
    found = [ts.synthesize(rule, "and", seed=seed) for seed in range(seeds)]
    network = found[0].network
    proofs = [shortened(each.proofs[0]) for each in found if each.is_optimal]
    proof = min(proofs, key=lambda proof: (len(proof.points), len(proof.listed)))
    certificate = ts.Certificate(rule, ts.Synthesis(network, [proof], "and"))
    assert certificate.verify()
    print(certificate.proof.statement, f"({len(proof.points)} coalitions, {len(proof.listed)} obstructions)")
    print(f"{winning_coalitions(network):,} winning coalitions")
    ts.save(certificate, path)


if __name__ == "__main__":
    main(sys.argv[1])
