#!/usr/bin/env python3
"""Compares the command with the reference for games, on seeded random inputs.

Usage: agree_games.py BINARY CONFORMANCE_FOLDER [--seed N] [--specs N]

Each spec is a random tree, game in rules or graph, with several random searches. The command's trace
must have everything that the reference gives, and `solve` must give the same result as the trace.
"""

import argparse
import importlib
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

from inline_toml import toml

Table = dict[str, Any]
Spec = tuple[str, Table, list[Table]]

SEARCHES_PER_SPEC = 8
ORDERS = ["listed", "reversed", "alphabetical"]
SIDES: list[list[Any]] = [["max", "min"], ["max", "min"], ["min", "max"], ["max"], ["max", "min", "min"]]
WITH_CHANCE: list[list[Any]] = [["max", "chance", "min", "chance"], ["chance", "min", "max"], ["max", "chance"]]
NUMBERED: list[list[Any]] = [[1, 2], [3, 1, 2], [1, "chance", 2], ["chance"]]
NAMES = ["A", "B", "a", "n2", "n10", "n", "n2a", "S 1", "Z", "x-y", "7", "10", "Ä"]
HIGHEST = 4


def some(random: Random, **choices: list[Any]) -> Table:
    """Each key is left out half of the time."""
    return {key: random.choice(values) for key, values in choices.items() if random.random() < 0.5}


def number(random: Random) -> Any:
    whole = random.randint(-HIGHEST, HIGHEST)
    return random.choice([whole, whole, whole, whole / 4, f"{whole}/3"])


def game_search(random: Random, players: list[Any], has_tuples: bool, has_infinity: bool = False) -> Table:
    names = ["minimax", "expectiminimax"] + ["expectimax"] * (not has_infinity)
    if not has_tuples:
        names += ["alphabeta"] * 4
    if not has_tuples and "chance" not in players:
        names += ["negamax", "negamax-alphabeta"] + ["mcts"] * 3 * (not has_infinity)
    search = {"algorithm": random.choice(names)} | some(random, children=ORDERS)
    ranges: list[Any] = [[-HIGHEST, HIGHEST], [-HIGHEST, "13/3"], [-7.5, HIGHEST]]
    if search["algorithm"] == "mcts":
        playouts = [number(random) for _ in range(random.randint(1, 5))]
        search |= some(random, value_range=ranges, playouts=[playouts], seed=[1, 7, 2**40])
        return search | some(random, exploration=[0, 0.5, 2, 2**0.5]) | {"iterations": random.randint(1, 40)}
    search |= some(random, transpositions=[True, True, False])
    search |= some(random, preset=["cs188", "cs188-exam", "aima4"]) if random.random() < 0.3 else {}
    search |= {"depth_limit": random.randint(0, 4)} if random.random() < 0.3 else {}
    if search["algorithm"].endswith("alphabeta"):
        search |= some(random, prune_equal=[True, False])
        search |= {} if has_infinity else some(random, value_range=[*ranges, [-HIGHEST, math.inf]])
    return search


def game_tree(random: Random) -> Spec:
    """Nodes may be shared, also between depths, so that a table has something to find."""
    kind = random.choice([SIDES, SIDES, WITH_CHANCE, WITH_CHANCE, NUMBERED])
    players, has_tuples = random.choice(kind), kind is NUMBERED
    has_infinity = kind is SIDES and random.random() < 0.2
    names = random.sample(NAMES, random.randint(4, len(NAMES)))
    children = {
        name: random.choices(names[place + 1:place + 6], k=random.randint(1, 3))
        for place, name in enumerate(names[:-3])
    }
    known = [name for name in names if name in children or any(name in below for below in children.values())]

    def value() -> Any:
        if has_tuples:
            items = [number(random) for _ in range(3)]
            return random.choice([items, "(" + ",".join(map(str, items)) + ")"])
        return random.choice([math.inf, -math.inf]) if has_infinity and random.random() < 0.3 else number(random)

    def probabilities(count: int) -> list[str]:
        weights = [random.randint(1, 5) for _ in range(count)]
        return [str(Fraction(weight, sum(weights))) for weight in weights]

    problem: Table = {"root": names[0], "players": players, "children": children}
    problem["values"] = {name: value() for name in known}
    problem |= some(random, values_for=["max", "mover"], turns=[{random.choice(known): random.choice(players)}])
    if "chance" in players:
        chosen = [name for name in children if random.random() < 0.6]
        problem["probabilities"] = {name: probabilities(len(children[name])) for name in chosen}
    if kind is SIDES and random.random() < 0.3:
        visits: dict[str, int] = {}
        for name in reversed(known):
            visits[name] = sum(visits[child] for child in children.get(name, [])) + random.randint(0, 2)
        problem["statistics"] = {name: [number(random), count] for name, count in visits.items() if count}
    searches = [game_search(random, players, has_tuples, has_infinity) for _ in range(SEARCHES_PER_SPEC)]
    return "game-tree", problem, searches


def game_rules(random: Random) -> Spec:
    """Each move lowers a heap, so that every game ends."""
    kind = random.choice([SIDES, SIDES, WITH_CHANCE, NUMBERED])
    players, has_tuples = random.choice(kind), kind is NUMBERED

    def result() -> str:
        items = [
            f"({random.randint(1, 8)} * mark + {random.randint(0, 8)} * left + heap[0]) % 9 - {HIGHEST}"
            for _ in range(3)
        ]
        return f"[{', '.join(items)}]" if has_tuples else items[0]

    move = {
        "name": "{n} from {i}",
        "for": {"i": "range(2)", "n": "range(1, 3)"},
        "when": "n <= heap[i]",
        "set": {"heap[i]": "heap[i] - n", "mark": random.choice(["0", "(mark + n * i) % 3"])},
    } | some(random, weight=[2, "n", "1 + heap[i] * i"])
    problem: Table = {
        "state": {"heap": [random.randint(0, 3), random.randint(1, 3)], "mark": 0},
        "let": {"left": "sum(heap)"},
        "players": players,
        "value": result(),
        "evaluation": result(),
        "moves": [move],
    }
    problem |= some(
        random,
        values_for=["max", "mover"],
        unordered=[["heap"]],
        over=["left == 1", "mark == 2"],
        legal=["mark != 1 or left != 2"],
        turn=[f"(left + mark) % {len(players)}"],
        label=["{heap[0]}-{heap[1]}", "{left}:{mark}"],
    )
    return "game-rules", problem, [game_search(random, players, has_tuples) for _ in range(SEARCHES_PER_SPEC)]


def graph(random: Random) -> Spec:
    """Costs and heuristics are small, so that many nodes tie."""
    names = random.sample(NAMES, random.randint(4, 7))
    pairs = [(a, b) for a in names for b in names if a != b and (random.random() < 0.4 or b == names[1])]
    reached = [name for name in names if any(name in pair for pair in pairs)]
    problem = {
        "directed": True,
        "start": names[0],
        "goal": random.choice(reached[1:]),
        "edges": [[a, b, random.randint(1, 2)] for a, b in random.sample(pairs, len(pairs))],
        "heuristic": {name: random.randint(0, 2) for name in reached},
    }

    def search() -> Table:
        lists = ["dfs", "bfs", "ucs", "greedy", "astar"]
        algorithm = random.choice([*lists, *lists, "beam", "iddfs", "idastar", "rbfs", "hill-climbing"])
        if algorithm in ["dfs", "bfs", "ucs", "astar"] and random.random() < 0.3:
            return {"algorithm": algorithm, "preset": "cs188-exam"}
        ties = random.sample(["h", "g", "name"], random.randint(0, 3))
        ties.insert(random.randint(0, len(ties)), "path")
        keys: Table = {"algorithm": algorithm, "ties": ties + random.choice([[], ["lifo"]]), "max_visits": 60}
        if algorithm in lists:
            keys |= some(random, prune_child=["path", "closed", "none"], goal_test=["generation"])
        if algorithm == "beam":
            keys |= {"beam_width": random.randint(1, 3)} | some(random, beam_cut=["open"])
        return keys | some(random, children=ORDERS)

    return "graph", problem, [search() for _ in range(SEARCHES_PER_SPEC)]


def difference(expected: Any, actual: Any, place: str) -> str | None:
    """The first thing of `expected` that `actual` does not have."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        if place.endswith((".values", ".statistics", ".counts")) and expected.keys() != actual.keys():
            return f"{place}: expected the keys {list(expected)}, got {list(actual)}"
        found = (difference(item, actual.get(key), f"{place}.{key}") for key, item in expected.items())
        return next(filter(None, found), None)
    if isinstance(expected, list | tuple) and isinstance(actual, list) and len(expected) == len(actual):
        found = (difference(a, b, f"{place}[{i}]") for i, (a, b) in enumerate(zip(expected, actual)))
        return next(filter(None, found), None)
    if isinstance(expected, Fraction | float) and isinstance(actual, int | float | str):
        if f"{float(expected) + 0:.6f}".replace("-0.000000", "0.000000") == f"{float(actual):.6f}":
            return None
    return None if expected == actual else f"{place}: expected {expected}, got {actual}"


def reports(binary: str, *arguments: str) -> list[Table]:
    done = subprocess.run([binary, *arguments, "--format", "json"], capture_output=True, text=True, timeout=60)
    text, found = done.stdout.strip(), []
    while text:
        report, end = json.JSONDecoder().raw_decode(text)
        found.append(report)
        text = text[end:].lstrip()
    if len(found) != SEARCHES_PER_SPEC:
        sys.exit(f"{Path(arguments[1]).read_text()}\n{arguments[0]} failed:\n{done.stderr}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("conformance")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--specs", type=int, default=120)
    arguments = parser.parse_args()
    sys.dont_write_bytecode = True
    sys.path.insert(0, arguments.conformance)
    reference, games = map(importlib.import_module, ["reference", "reference_games"])

    random = Random(arguments.seed)
    makers: list[Callable[[Random], Spec]] = [game_tree, game_tree, game_rules, graph]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "random.toml")
        for index in range(arguments.specs):
            domain, problem, searches = makers[index % len(makers)](random)
            text = f"domain = {toml(domain)}\nproblem = {toml(problem)}\nsearch = [\n"
            file.write_text(text + "".join(f"  {toml(search)},\n" for search in searches) + "]\n", encoding="utf-8")
            spec = reference.load(str(file))
            traces = reports(arguments.binary, "trace", str(file), "--steps", "all")
            results = reports(arguments.binary, "solve", str(file))
            for place, (search, trace, result) in enumerate(zip(spec["search"], traces, results), 1):
                expected = games.run(spec, search)
                if domain == "graph":
                    compared = ["status", "path", "cost", "visited", "expanded", "open", "closed"]
                    expected = {key: expected[key] for key in compared if key in expected}
                solved = {key: item for key, item in result.items() if key not in ["seconds", "warnings"]}
                if found := difference(expected, trace, "trace") or difference(solved, trace, "solve"):
                    print(f"{file.read_text()}\nseed {arguments.seed}, spec {index + 1}, search {place}: {found}")
                    return 1
    print(f"{arguments.specs * SEARCHES_PER_SPEC} searches agree with the reference")
    return 0


if __name__ == "__main__":
    sys.exit(main())
