"""What someone without undice would write: a script on FLINT, or a constraint model.

Reads one question about two dice as JSON, and prints the solutions with the time taken, which leaves
out Python's start-up and imports.
"""

import json
import sys
import time
from typing import Any

Pair = tuple[tuple[int, ...], ...]
Table = dict[int, int | None]


def faces_of(counts: list[int], lowest: int) -> tuple[int, ...]:
    return tuple(lowest + offset for offset, count in enumerate(counts) for _ in range(count))


def by_flint(table: Table, sides: int, top: int | None) -> tuple[set[Pair], float]:
    """Factors, and builds only the narrower die of each share. Writing out the faces is not timed."""
    from flint import fmpz, fmpz_poly

    started = time.perf_counter()
    lowest = min(table)
    whole = fmpz_poly([table.get(total) or 0 for total in range(lowest, max(table) + 1)])
    content, factors = whole.factor()
    factors += [(fmpz_poly([prime]), copies) for prime, copies in fmpz(content).factor()]
    # Those that decide the sides come first, so that a share with the wrong sides goes no further.
    factors.sort(key=lambda factor: (factor[0](1) == 1, -factor[0].degree()))
    deciding = sum(factor(1) != 1 for factor, _ in factors)
    choices = [
        [(factor**taken, factor.degree() * taken, int(factor(1)) ** taken) for taken in range(copies + 1)]
        for factor, copies in factors
    ]
    found = []

    def has_no_negative(die: Any) -> bool:
        for power in range(die.length()):
            if die[power] < 0:
                return False
        return True

    def share(index: int, die: Any, width_left: int, sides_left: int) -> None:
        if index == deciding and sides_left > 1:
            return
        if index < len(choices):
            for power, width, value in choices[index]:
                if width > width_left or sides_left % value:
                    break
                share(index + 1, die * power if width or value > 1 else die, width_left - width, sides_left // value)
        elif has_no_negative(die) and has_no_negative(other := whole // die):
            found.append((die, other))

    share(0, fmpz_poly([1]), whole.degree() // 2, sides)
    seconds = time.perf_counter() - started

    pairs: set[Pair] = set()
    for dice in found:
        a, b = ([int(count) for count in die.coeffs()] for die in dice)
        for start in range(1, lowest):
            pair = faces_of(a, start), faces_of(b, lowest - start)
            if top is None or max(pair[0][-1], pair[1][-1]) <= top:
                pairs.add(tuple(sorted(pair)))
    return pairs, seconds


def by_cp_sat(table: Table, sides: int, top: int, seconds: float) -> tuple[set[Pair] | None, float]:
    """Face counts as variables, one equation for each known total, and all solutions."""
    from ortools.sat.python import cp_model

    started = time.perf_counter()
    model = cp_model.CpModel()
    a, b = ([model.new_int_var(0, sides, f"{die}{face}") for face in range(top)] for die in "ab")
    model.add(sum(a) == sides)
    model.add(sum(b) == sides)
    # The dice are unordered, so most mirror images can be ruled out.
    model.add(sum(face * count for face, count in enumerate(a)) <= sum(face * count for face, count in enumerate(b)))
    for total, ways in table.items():
        if ways is None:
            continue
        products = []
        for face in range(max(0, total - 1 - top), min(top, total - 1)):
            products.append(model.new_int_var(0, ways, ""))
            model.add_multiplication_equality(products[-1], [a[face], b[total - 2 - face]])
        model.add(sum(products) == ways)

    pairs: set[Pair] = set()

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            pairs.add(tuple(sorted(faces_of([self.value(count) for count in die], 1) for die in (a, b))))

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.max_time_in_seconds = seconds
    finished = solver.solve(model, Collector()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return pairs if finished else None, time.perf_counter() - started


def main() -> None:
    question = json.load(sys.stdin)
    table: Table = dict(question["table"])
    pairs: set[Pair] | None
    if question["peer"] == "FLINT":
        pairs, seconds = by_flint(table, question["sides"], question["top"])
    else:
        pairs, seconds = by_cp_sat(table, question["sides"], question["top"], question["seconds"])
    json.dump({"pairs": None if pairs is None else sorted(pairs), "seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main()
