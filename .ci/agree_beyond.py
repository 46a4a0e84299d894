#!/usr/bin/env python3
"""Compares the command with the reference for local, AND-OR and online search and SMA*.

Usage: agree_beyond.py BINARY CONFORMANCE_FOLDER [--seed N] [--specs N]

Each spec is a seeded random graph or puzzle with several random searches. The command's trace must have
everything that the reference gives, and `solve` must give the same result as the trace.

The two draw different random states from one seed. So the reference is handed the states that the
command drew, each of which must be in the reference's pool.
"""

import argparse
import importlib
import json
import math
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from inline_toml import toml

Table = dict[str, Any]

SEARCHES_PER_SPEC = 8
MOST_VISITS = 300
NAMES = ["A", "B", "a", "n2", "n10", "n", "n2a", "S 1", "Z", "x-y", "7", "10", "Ä"]
LOCAL = ["hill-climbing", "local-beam", "annealing"]
AND_OR = ["aostar", "and-or"]
ON_PATHS = ["lrtastar", "lrtastar", "online-dfs", "smastar", "smastar"]
# The reference gives no steps for the others. The command gives those of any search for a path.
WITH_STEPS = ["annealing", "aostar", "lrtastar", "smastar"]
# The command must have each of these keys exactly where the reference has it.
OPTIONAL = ["path", "cost", "plan", "best", "optima", "best_starts", "success", "trials", "estimates",
            "moves_won", "moves_lost", "child", "dropped"]


def some(random: Random, **choices: list[Any]) -> Table:
    """Each key with one of its choices, or left out."""
    return {key: random.choice(values) for key, values in choices.items() if random.random() < 0.6}


def graph(random: Random, has_value: bool, has_outcomes: bool) -> Table:
    names = random.sample(NAMES, random.randint(2, 9))
    is_directed = has_outcomes or random.random() < 0.5
    is_acyclic = is_directed and random.random() < 0.5
    costs: list[Any] = random.choice([[1], [1, 2, 3], [0, 1, 5], [0.1, 0.2, 0.3, 0.7]])
    edges = []
    for _ in range(random.randint(1, 3 * len(names))):
        first = random.randrange(len(names) - is_acyclic)
        later = names[first + 1:] if is_acyclic else names
        edge: list[Any] = [names[first], random.choice(later), random.choice(costs)]
        if has_outcomes and random.random() < 0.5:
            edge[1] = random.choices(later, k=random.randint(1, 3))
            edge[2] = random.choice([edge[2], random.choices(costs, k=len(edge[1]))])
        edges.append([*edge, random.choice(["go", "Suck"])][:random.choice([2, 3, 3, 4])])
    problem = {"directed": is_directed, "nodes": names, "edges": edges, "start": names[0],
               "goal": random.sample(names[random.random() < 0.9:], random.randint(0, min(3, len(names) - 1)))}
    if random.random() < 0.8:
        estimates = [0, 1, 2, 3, 7, 0.5] + [math.inf] * (not has_value and random.random() < 0.2)
        problem["heuristic"] = {name: random.choice(estimates) for name in names}
    if has_value:
        problem["value"] = {name: random.choice([-3, -0.5, 0, 1, 1, 2, 4.25, 9]) for name in names}
        if random.random() < 0.5:
            del problem["goal"]
    return problem


def rules(random: Random, has_value: bool, has_outcomes: bool) -> Table:
    """Three cells, each from 0 to 2."""
    def table(low: int, high: int) -> list[int]:
        return [random.randint(low, high) for _ in range(27)]

    def change() -> Table:
        cell = random.choice(["x", "q[i]", "q[0]"])
        return {cell: random.choice([f"({cell} + 1) % 3", f"({cell} + 2) % 3", "(x + q[1]) % 3", 0])}

    moves = []
    for number in range(random.randint(1, 4)):
        move = {"name": f"m{number} {{i}}", "for": {"i": "range(2)"}}
        move |= some(random, when=["q[i] != x", "code % 4 != i", "x < 2"], cost=[2, 0.5, "1 + x"])
        is_uncertain = has_outcomes and random.random() < 0.7
        move |= {"outcomes": [change() for _ in range(random.randint(1, 3))]} if is_uncertain else {"set": change()}
        moves.append(move)
    problem: Table = {"constants": {"hs": table(0, 4), "vs": table(-3, 3)}, "state": {"x": 0, "q": [0, 1]},
                      "let": {"code": "9 * x + 3 * q[0] + q[1]"}, "moves": moves,
                      "goal": f"code % {random.randint(4, 12)} == {random.randint(2, 3)}"}
    problem |= some(random, heuristic=["hs[code]"], legal=["code % 7 != 5"], label=["s{code}"],
                    vary=[{"q": "range(3)"}, {"x": "[2, 0]", "q": "range(1, 3)"}, {"x": "range(3)"}])
    if has_value:
        problem["value"] = "vs[code]"
        if random.random() < 0.5:
            del problem["goal"]
    return problem


def ties(random: Random) -> Table:
    rules = random.sample(["h", "g", "name"], random.randint(0, 2))
    return some(random, ties=[rules + [random.choice(["fifo", "lifo", "random"])]])


def local_keys(random: Random, algorithm: str, pool: list[str]) -> Table:
    keys = some(random, objective=["max", "min"], seed=[1, 2 ** 40],
                starts=["all", "random", random.choices(pool, k=random.randint(1, 3))])
    if keys.get("starts") != "all":
        keys |= some(random, trials=[1, 2, 3], restarts=[0, 1, 2])
    if algorithm == "hill-climbing":
        return keys | ties(random) | some(random, choose=["best", "first", "random"], sideways=[0, 1, 3])
    if algorithm == "local-beam":
        return keys | ties(random) | {"beam_width": random.randint(1, 4)}
    listed = random.choices([0, 0.5, 1, 3, 20], k=random.randint(0, 8))
    cooling = {"start": random.choice([1, 2.5, 40]), "factor": random.choice([0.5, 0.9, 1]), "length": random.randint(1, 8)}
    return keys | {"schedule": random.choice([listed, cooling])}


def search(random: Random, algorithm: str, pool: list[str]) -> Table:
    keys = {"algorithm": algorithm, "max_visits": random.choice([5, *[MOST_VISITS] * 5])}
    keys |= some(random, children=["listed", "reversed", "alphabetical"])
    if algorithm in LOCAL:
        keys |= local_keys(random, algorithm, pool)
    if algorithm in AND_OR:
        keys |= some(random, combine=["sum", "max"], childless=["dead", "zero", "h"])
    if algorithm == "aostar":
        keys |= ties(random)
    if algorithm == "lrtastar":
        keys |= some(random, untried=["known", "optimistic"], trials=[1, 3, "converge"], max_visits=[40])
    if algorithm == "smastar":
        keys["node_limit"] = random.choice([2, 3, 3, 4, 5, 8, 30])
    if algorithm == "annealing" or "random" in [keys.get("choose"), *keys.get("ties", [])]:
        keys["random_numbers"] = [random.randrange(100) / 100 for _ in range(450)]
    return keys


def as_read(value: Table) -> Table:
    """As the reference reads it from a file."""
    read: Table = tomllib.loads(f"it = {toml(value)}", parse_float=Decimal)["it"]
    return read


def with_proposals(random: Random, reference: Any, spec: Table, keys: Table) -> Table:
    """One climb of annealing, with the proposals that the reference makes when every number is the same."""
    keys = {key: item for key, item in keys.items() if key not in ["starts", "trials", "restarts"]}
    keys["random_numbers"] = [random.randrange(100) / 100] * 20
    steps = reference.run(spec, as_read(keys | {"max_visits": MOST_VISITS}))["steps"]
    return keys | {"proposals": [step["proposal"] for step in steps]}


def first_states(trace: Table, is_goal: Callable[[str], bool]) -> list[list[str]]:
    """The states with which each climb of the command began. A goal or an empty OPEN ends a climb."""
    climbs, visits, is_climbing = [], iter(trace["visited"]), False
    for waiting in trace["open"]:
        if not is_climbing:
            climbs.append(waiting)
        is_climbing = not is_climbing or not is_goal(next(visits)) and bool(waiting)
    return climbs


def run_reference(reference: Any, spec: Table, keys: Table, trace: Table) -> Table:
    if keys["algorithm"] in LOCAL:
        domain = reference.Search(spec, keys).d
        pool = {domain.label(state): state for state in domain.pool()}
        reached, waiting = {}, [domain.start, *pool.values()]
        while waiting:
            if (label := domain.label(state := waiting.pop())) not in reached:
                reached[label] = state
                waiting += [action.target for action in domain.actions(state)]
        climbs = first_states(trace, lambda label: bool(domain.is_goal(reached[label])))
        name, begun = keys["algorithm"].replace("-", "_"), [0]

        def climb(self: Any, first: Any) -> Any:
            begun[0] += 1
            return getattr(reference.Local, name)(self, first)

        def drawn(_: Any) -> list[Any]:
            assert len(climbs[begun[0]]) == keys.get("beam_width", 1), "a beam of the wrong width was drawn"
            return [pool[label] for label in climbs[begun[0]]]

        reference.ENGINES[keys["algorithm"]] = type("Handed", (reference.Local,), {name: climb, "drawn": drawn})
    expected: Table = reference.run(spec, keys)
    if keys["algorithm"] not in WITH_STEPS:
        del expected["steps"]
    return expected


def difference(expected: Any, actual: Any, place: str, is_whole: bool) -> str | None:
    """Unless `is_whole`, the command may have more keys: it reports what a stopped run has found so far."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        must_agree = actual if place.endswith("estimates") else OPTIONAL if is_whole else []
        keys = [*expected, *(key for key in must_agree if key in actual)]
        found = (difference(expected.get(key), actual.get(key), f"{place}.{key}", is_whole) for key in keys)
        return next(filter(None, found), None)
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        found = (difference(a, b, f"{place}[{i}]", is_whole) for i, (a, b) in enumerate(zip(expected, actual)))
        return next(filter(None, found), None)
    if isinstance(expected, Decimal | float) and isinstance(actual, int | float | str):
        if math.isclose(float(expected), float(actual), rel_tol=1e-9, abs_tol=1e-12):
            return None
    return None if expected == actual else f"{place}: expected {expected}, got {actual}"


def reports(binary: str, *arguments: str) -> list[Table]:
    done = subprocess.run([binary, *arguments, "--format", "json"], capture_output=True, text=True, timeout=60)
    found = [json.loads(line) for line in done.stdout.splitlines()]
    if len(found) != SEARCHES_PER_SPEC:
        sys.exit(f"{Path(arguments[1]).read_text()}\n{arguments[0]} failed:\n{done.stderr}")
    return found


def random_spec(random: Random, reference: Any, index: int) -> Table:
    maker = rules if index % 3 == 0 else graph
    kinds = [(True, False, LOCAL), (False, True, AND_OR), (False, False, ON_PATHS),
             (False, False, [*LOCAL, *AND_OR, *ON_PATHS])]
    has_value, has_outcomes, algorithms = kinds[index % len(kinds)]
    while True:
        spec: Table = {"domain": maker.__name__, "problem": maker(random, has_value, has_outcomes)}
        domain = reference.Search(as_read(spec), {}).d
        pool = [] if has_outcomes else [domain.label(state) for state in domain.pool()]
        if pool or has_outcomes:
            break
    # The reference cannot take one infinite value from another.
    if math.inf in (spec["problem"].get("heuristic", {}).values() if maker is graph else []):
        algorithms = [algorithm for algorithm in algorithms if algorithm != "annealing"]
    searches = [search(random, random.choice(algorithms), pool) for _ in range(SEARCHES_PER_SPEC)]
    for place, keys in enumerate(searches):
        if keys["algorithm"] == "annealing" and random.random() < 0.3:
            searches[place] = with_proposals(random, reference, as_read(spec), keys)
    return spec | {"search": searches}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("conformance")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--specs", type=int, default=120)
    arguments = parser.parse_args()
    sys.dont_write_bytecode = True
    sys.path.insert(0, arguments.conformance)
    reference = importlib.import_module("reference_beyond")
    engines = dict(reference.ENGINES)

    random, statuses = Random(arguments.seed), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "random.toml")
        for index in range(arguments.specs):
            reference.ENGINES |= engines
            written = random_spec(random, reference, index)
            file.write_text("".join(f"{key} = {toml(item)}\n" for key, item in written.items()), encoding="utf-8")
            spec = as_read(written)
            traces = reports(arguments.binary, "trace", str(file), "--steps", "all")
            results = reports(arguments.binary, "solve", str(file))
            for place, (keys, trace, result) in enumerate(zip(spec["search"], traces, results), 1):
                expected = run_reference(reference, spec, keys, trace)
                solved = {key: item for key, item in result.items() if key not in ["seconds", "warnings"]}
                is_whole = expected["status"] != "stopped"
                if found := difference(expected, trace, "trace", is_whole) or difference(solved, trace, "solve", True):
                    print(f"{file.read_text()}\nseed {arguments.seed}, spec {index + 1}, search {place}: {found}")
                    return 1
                statuses[expected["status"]] += 1
    print(f"{statuses.total()} searches agree with the reference: {dict(statuses.most_common())}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
