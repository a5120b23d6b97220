"""Runs undice and its peers on the same seeded inputs, checks that they agree, and prints a Markdown table."""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).parent
DATA = HERE.parent.parent / "data"
# CP-SAT is stopped here, which makes its ratio a lower bound.
PEER_SECONDS = 20

Table = dict[int, int | None]


@dataclass
class Run:
    seconds: float
    megabytes: float
    answer: Any


@dataclass
class Heat:
    """One input: undice's run, and the peer's if it has one."""

    ours: Run
    peer: Run | None = None


def measured(command: list[str], stdin: str) -> Run:
    """One run under GNU time, whose figure for memory, unlike Python's, leaves out the parent's."""
    started = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], input=stdin, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - started
    return Run(seconds, int(done.stderr.split()[-1]) / 1024, json.loads(done.stdout))


def totals(*dice: Iterable[int]) -> Table:
    ways = Counter({0: 1})
    for die in dice:
        before, ways = ways, Counter()
        for face, count in Counter(die).items():
            for total, so_far in before.items():
                ways[total + face] += so_far * count
    return dict(sorted(ways.items()))


def as_csv(table: Table) -> str:
    return "total,ways\n" + "".join(f"{total},{'?' if ways is None else ways}\n" for total, ways in table.items())


def random_table(seed: int, sides: int, top: int, hidden: bool = False) -> Table:
    chance = random.Random(seed)
    table = totals(*([chance.randint(1, top) for _ in range(sides)] for _ in range(2)))
    if hidden:
        table = {total: table.get(total, 0) for total in range(2, 2 * top + 1)}
        table.update(dict.fromkeys(chance.sample(sorted(table), round(len(table) / 3))))
    return table


@dataclass
class Race:
    binary: str

    def solve(self, flags: str, stdin: str = "", repeats: int = 21) -> Run:
        """Times the whole process. A short run is repeated, and the median taken."""
        command = [self.binary, "solve", *flags.split(), "--timeout", "0", "--format", "json"]
        run = measured(command, stdin)
        if run.seconds < 0.5 and repeats:
            times = []
            for _ in range(repeats):
                started = time.perf_counter()
                subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
                times.append(time.perf_counter() - started)
            run.seconds = median(times)
        if not run.answer["complete"]:
            sys.exit(f"undice did not finish: {flags}")
        return run

    def count(self, flags: str, expected: int | None, stdin: str = "", repeats: int = 21) -> list[Heat]:
        run = self.solve(f"{flags} --count", stdin, repeats)
        if expected not in (None, run.answer["count"]):
            sys.exit(f"undice counted {run.answer['count']}, not {expected}: {flags}")
        return [Heat(run)]

    def against(self, peer: str, table: Table, sides: int, top: int | None) -> Heat:
        ours = self.solve(f"- --sides {sides} --faces 1..{top or ''}", as_csv(table))
        question = {"peer": peer, "table": list(table.items()), "sides": sides, "top": top, "seconds": PEER_SECONDS}
        theirs = measured([sys.executable, str(HERE / "peer.py")], json.dumps(question))
        theirs.seconds = theirs.answer["seconds"]
        if theirs.answer["pairs"] not in (None, [solution["dice"] for solution in ours.answer["solutions"]]):
            sys.exit(f"undice and {peer} disagree on:\n{as_csv(table)}")
        return Heat(ours, theirs)

    def every_2dn(self) -> list[Heat]:
        rows = [map(int, row.split(",")) for row in (DATA / "pair-counts.csv").read_text().split()[1:]]
        runs = [self.count(f"--like 2d{sides}", pairs, repeats=0)[0].ours for sides, pairs in rows]
        count = sum(run.answer["count"] for run in runs)
        return [Heat(Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), {"count": count}))]

    def sparse(self, seed: int) -> Heat:
        table = random_table(seed, 20, 40_000)
        return Heat(self.solve("-", as_csv(table)))

    def rows(self) -> dict[str, Callable[[], list[Heat]]]:
        def randoms(peer: str, sides: int, seeds: int) -> Callable[[], list[Heat]]:
            tables = (random_table(seed, sides, sides, hidden=peer == "CP-SAT") for seed in range(seeds))
            return lambda: [self.against(peer, table, sides, sides) for table in tables]

        d120, d360 = range(1, 121), range(1, 361)
        return {
            "STEP table": lambda: [Heat(self.solve(str(DATA / "step-1993.csv"), repeats=101))],
            "2d120, listed (FLINT)": lambda: [self.against("FLINT", totals(d120, d120), 120, None)],
            "2d360, counted": lambda: self.count("--like 2d360", 17_526),
            "2d360 from a CSV, counted": lambda: self.count("-", 17_526, as_csv(totals(d360, d360))),
            "2d360 with a general factor, counted": lambda: self.count(
                "- --sides 360,1080", None, as_csv(totals(d360, d360, [0, 1, 3]))
            ),
            "2dn for every n to 1000, counted": self.every_2dn,
            "Two random d100 (FLINT)": randoms("FLINT", 100, 9),
            "Two random d500 (FLINT)": randoms("FLINT", 500, 9),
            "Two random d1000 (FLINT)": randoms("FLINT", 1000, 9),
            "Two random d20, faces to 40,000": lambda: [self.sparse(seed) for seed in range(9)],
            "Two random d12, a third hidden (CP-SAT)": randoms("CP-SAT", 12, 15),
            "Two random d20, a third hidden (CP-SAT)": randoms("CP-SAT", 20, 7),
            "Three d24, totals 0 to 13,823, counted": lambda: self.count("--uniform 0..13823 --dice 3", 160_440),
            "4d30, counted": lambda: self.count("--like 4d30", 524),
            "Four d120, faces to 17, counted": lambda: self.count("--like 4d4+4d5+4d6 --dice 4 --faces 1..17", None),
            "2d1260, counted": lambda: self.count("--like 2d1260", None),
            "2d2520, counted": lambda: self.count("--like 2d2520", None),
        }


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def summary(name: str, heats: list[Heat]) -> list[str]:
    times = [heat.ours.seconds for heat in heats]
    one = len(heats) == 1
    cells = [
        name,
        f"{heats[0].ours.answer['count']:,}" if one else f"({len(heats)} tables)",
        duration(times[0]) if one else f"{duration(median(times))}, {duration(max(times))}",
        f"{max(heat.ours.megabytes for heat in heats):.0f} MB",
    ]
    peers = [heat.peer for heat in heats if heat.peer]
    if not peers:
        return [*cells, "", "", ""]
    ratios = [peer.seconds / ours for peer, ours in zip(peers, times, strict=True)]
    stopped = sum(peer.answer["pairs"] is None for peer in peers)
    return [
        *cells,
        duration(median(peer.seconds for peer in peers)) + (f" ({stopped} stopped)" if stopped else ""),
        f"{max(peer.megabytes for peer in peers):.0f} MB",
        f"{ratios[0]:.0f}" if one else f"{median(ratios):.1f}, {min(ratios):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--only", metavar="TEXT", default="", help="run the rows whose names hold this")
    parser.add_argument("--skip", metavar="TEXT", action="append", default=[], help="leave out such rows")
    options = parser.parse_args()
    print("| Work | Solutions | Time (median, worst) | Memory | Peer's time | Peer's memory | Ratio (median, worst) |")
    print("|---" * 7 + "|")
    for name, heats in Race(options.binary).rows().items():
        if options.only in name and not any(text in name for text in options.skip):
            print("| " + " | ".join(summary(name, heats())) + " |", flush=True)


if __name__ == "__main__":
    main()
