"""Run the benchmarks: ``python tests/benchmarks [TOPIC ...]``. A topic is a module bench_TOPIC with ``cases()``."""

import argparse
import importlib
import sys
from pathlib import Path

from harness import duration, longest_deafness, row

HERE = Path(__file__).resolve().parent
TOPICS = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"of {', '.join(TOPICS)}; default: all")
    parser.add_argument("-k", default="", metavar="TEXT", help="only the jobs whose label has this text")
    parser.add_argument("--interrupts", action="store_true", help="report how long each job could hold back Ctrl-C")
    args = parser.parse_args()
    if unknown := set(args.topics) - set(TOPICS):
        parser.error(f"there is no topic {unknown.pop()}")
    sys.path.append(str(HERE.parent))
    for topic in args.topics or TOPICS:
        module = importlib.import_module(f"bench_{topic}")
        print(f"\n## {module.__doc__.splitlines()[0].rstrip('.')}\n")
        print(
            "| Job | Longest wait |\n|---|--:|"
            if args.interrupts
            else "| Job | Time | Peer | Its time | Ratio |\n|---|--:|---|--:|--:|"
        )
        for case in module.cases():
            if args.k in case.label:
                print(
                    f"| {case.label} | {duration(longest_deafness(case.ours))} |" if args.interrupts else row(case),
                    flush=True,
                )


if __name__ == "__main__":
    main()
