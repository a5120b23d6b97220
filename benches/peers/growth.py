"""Times the command at ten times the usual size, and on its largest jobs, with 512 MB of address space."""

import argparse
import csv
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from race import as_csv, duration, random_table

CAP = 512 << 20


def run(binary: str, flags: str, stdin: str = "") -> str:
    """The cells of a row: the time, the peak resident memory and the exit code."""
    started = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", binary, *flags.split()],
        input=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    seconds = time.perf_counter() - started
    return f"{duration(seconds)} | {int(done.stderr.split()[-1]) / 1024:.0f} MB | {done.returncode}"


def responses(key: Path, rows: int) -> str:
    """Half give their sheet's answer, and half another's."""
    sheets = list(csv.DictReader(key.read_text().splitlines()))
    pairs = ((sheets[row % len(sheets)], sheets[(row + row % 2) % len(sheets)]) for row in range(rows))
    lines = (f'Pupil {row},{own["sheet"]},"{other["answer"]}"\n' for row, (own, other) in enumerate(pairs))
    return "Name,Sheet,Answer\n" + "".join(lines)


def jobs(folder: Path) -> Iterator[tuple[str, str, str]]:
    """Each job's name, flags and input."""
    for sides in (100, 1000):
        yield f"Two random d{sides}", f"solve - --sides {sides}", as_csv(random_table(0, sides, sides))
    for like in ("2d36", "2d360", "10d6", "100d6"):
        yield f"{like}, listed as JSON", f"solve --like {like} --format json", ""
    for count in (30, 300):
        yield f"{count} medium sheets", f"generate --level medium --seed 1 --count {count} --out {folder}/{count}", ""
    key = folder / "30" / "key.csv"
    for rows in (1000, 10_000):
        yield f"{rows:,} responses marked", f"mark - --key {key} --format csv", responses(key, rows)
    for like in ("2d2520", "20d6 --faces 0..", "100d6 --faces 0.."):
        for limit in ("", " --timeout 2"):
            yield f"`{like}{limit}` as JSON", f"solve --like {like} --format json{limit}", ""
    yield "`2d35 --method cases`", "solve --like 2d35 --method cases", ""
    for seed in range(9):
        table = as_csv(random_table(seed, 30, 30, hidden=True))
        yield f"Two random d30, a third hidden, seed {seed}", "solve - --sides 30 --faces 1..30 --timeout 5", table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    binary = parser.parse_args().binary
    print("| Work | Time | Memory | Exit code |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, flags, stdin in jobs(Path(folder)):
            print(f"| {name} | {run(binary, flags, stdin)} |", flush=True)


if __name__ == "__main__":
    main()
