"""How small the networks are: python tests/benchmarks/sweep_synthesis.py [functions of each size]"""

import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from bench_synthesis import by_integer_program, random_tables

import thelma_sym as ts


def main(count):
    print("| Inputs | Elements | Bound | Bound met | Classical | Seconds | At most |\n|---|---|---|---|---|---|---|")
    for n in range(4, 9):
        rows = []
        for table in random_tables(n, count):
            start = time.process_time()
            found = ts.synthesize(table)
            seconds, size = time.process_time() - start, len(found.network.elements)
            classical = min(len(method(table).elements) for method in (ts.dasg_network, ts.staircase_network))
            assert found.verify(table) and size <= classical, table
            assert n > 6 or size == found.lower_bound == by_integer_program(table), table
            rows.append((size, found.lower_bound, found.is_optimal, classical, seconds))
        means = " | ".join(f"{statistics.mean(column):.3g}" for column in zip(*rows))
        print(f"| {n} | {means} | {max(row[-1] for row in rows):.2g} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
