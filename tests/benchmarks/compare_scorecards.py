"""Short scorecards beside FasterRisk: accuracy and time by 5-fold cross-validation, on the same folds in one run.

    python -m venv peer && peer/bin/pip install fasterrisk
    python tests/benchmarks/compare_scorecards.py FOLDER peer/bin/python [--seeds N] [--narrow] [--sets NAME ...]

FOLDER has the CSV files named in SETS. FasterRisk pins old packages, so it runs this same file in its own interpreter.
It gets a 0/1 feature for each decile cut, category and missing value, and making those is not timed. Our time includes
reading the columns and choosing the cuts. Both are processor times.
"""

import argparse
import csv
import pickle
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

#: For each file: whether it has a header, the column of the classes, the columns to skip, and the positive class.
SETS = {
    "breast-cancer-wisconsin": (False, -1, [0], "4"),
    "vote": (True, -1, [], "republican"),
    "mammo": (True, 0, [], "1"),
    "spambase": (True, 0, [], "1"),
}
FOLDS, TERMS, POINTS = 5, 5, 5


def read(folder, name):
    """The columns, each of floats or of text, and whether each row is positive."""
    has_header, label, skipped, positive = SETS[name]
    with open(Path(folder, f"{name}.csv"), newline="") as file:
        columns = list(np.array([row for row in csv.reader(file) if row][has_header:]).T)
    labels = columns[label] == positive
    columns = [column for j, column in enumerate(columns) if j not in (label % len(columns), *skipped)]
    is_text = [any(cell[0].isalpha() for cell in column) for column in columns]
    return [c if text else np.where(c == "?", "nan", c).astype(float) for c, text in zip(columns, is_text)], labels


def features(columns, train):
    found = []
    for column in columns:
        if column.dtype == float:
            deciles = np.unique(np.nanquantile(column[train], np.arange(1, 10) / 10))
            found += [column <= cut for cut in deciles] + [np.isnan(column)]
        else:
            found += [column == category for category in np.unique(column[train])]
    return np.array([feature for feature in found if 0 < feature[train].mean() < 1], float).T


def splits(labels, seeds, flipped):
    """The training rows, their labels with a share of them flipped, and the test rows of each fold."""
    for seed in range(seeds):
        generator = np.random.default_rng(seed)
        order = generator.permutation(len(labels))
        order = order[np.argsort(labels[order], kind="stable")]
        for fold in range(FOLDS):
            test = order[fold::FOLDS]
            train = np.setdiff1d(order, test)
            yield train, labels[train] ^ (generator.permutation(len(train)) < flipped * len(train)), test


def ours(columns, train, labels, test):
    import thelma_sym as ts

    rows, new_rows = ({f"c{j}": column[part] for j, column in enumerate(columns)} for part in (train, test))
    start = time.process_time()
    card = ts.fit(rows, labels, max_terms=TERMS, max_points=POINTS, progress=False)
    return time.process_time() - start, card.predict(new_rows)


def theirs(columns, train, labels, test, narrow):
    from fasterrisk.fasterrisk import RiskScoreClassifier, RiskScoreOptimizer

    matrix, options = (
        features(columns, train),
        {"parent_size": 3, "select_top_m": 5, "maxAttempts": 10} if narrow else {},
    )
    start = time.process_time()
    optimizer = RiskScoreOptimizer(matrix[train], np.where(labels, 1, -1), TERMS, lb=-POINTS, ub=POINTS, **options)
    optimizer.optimize()
    model = RiskScoreClassifier(*optimizer.get_models(0))
    return time.process_time() - start, (model.predict(matrix[test]) > 0).tolist()


def results(method, args, *more):
    """For each set and share of flipped labels, the mean accuracy and the mean seconds of a fit."""
    for name in args.sets:
        columns, labels = read(args.folder, name)
        for flipped in (0, 0.1):
            runs = [(*method(columns, *split, *more), split[2]) for split in splits(labels, args.seeds, flipped)]
            accuracy = np.mean([np.mean(np.array(found) == labels[test]) for _, found, test in runs])
            yield name, flipped, float(accuracy), float(np.mean([seconds for seconds, _, _ in runs]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("peer", help="the Python that has FasterRisk")
    parser.add_argument("--seeds", type=int, default=1, help="the number of times that the rows are dealt to folds")
    parser.add_argument("--narrow", action="store_true", help="give FasterRisk a narrow search, not its default")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_peer:
        sys.stdout.buffer.write(pickle.dumps(list(results(theirs, args, args.narrow))))
        return
    done = subprocess.run([args.peer, __file__, *sys.argv[1:], "--as-peer"], stdout=subprocess.PIPE, check=True)
    print("| Data | Flipped | Accuracy | FasterRisk | Time | FasterRisk | Ratio |\n|---|--:|--:|--:|--:|--:|--:|")
    for (name, flipped, accuracy, seconds), (*_, rival, slow) in zip(results(ours, args), pickle.loads(done.stdout)):
        times = f"{1000 * seconds:.0f} ms | {1000 * slow:.0f} ms | {slow / seconds:.1f}"
        print(f"| {name} | {flipped:.0%} | {accuracy:.3f} | {rival:.3f} | {times} |")


if __name__ == "__main__":
    main()
