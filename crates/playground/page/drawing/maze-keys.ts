// A painted maze as keys of [problem].

import type { Maze, Place } from "../engine/messages";
import { type Changes, inlineTable, type Value } from "../spec/keys";

/** One for each cost. None of them has a meaning of its own in a maze. */
const TERRAIN = "~^cdfhijklmnqrtuvyzCDFHIJKLMNQRUVYZ";

/** These say where another grid came from, or how to read it. */
const OUTDATED = ["file", "format", "random", "separator", "skip_lines", "costs", "walls", "floor", "short_rows"];

export const NEW_MAZE = `title = "My maze"
domain = "maze"

[problem]
grid = """
${Array.from({ length: 9 }, (_, row) => (row === 4 ? ".S.........G." : ".............")).join("\n")}
"""

[search]
algorithm = "astar"
`;

export const isAt = (places: Place[], row: number, column: number) => places.some((it) => it[0] === row && it[1] === column);

const costsOf = (maze: Maze) => [...new Set(maze.cells.flat())].filter((cost) => cost !== null && cost !== 1) as number[];

export const hasTooManyCosts = (maze: Maze) => costsOf(maze).length > TERRAIN.length;

/** `keys` are those that the spec has now. */
export function mazeKeys(maze: Maze, keys: Map<string, Value>): Changes {
  const costs = costsOf(maze).sort((one, other) => one - other);
  const grid = maze.cells.map((row) => row.map((cost) => (cost === null ? "#" : cost === 1 ? "." : TERRAIN[costs.indexOf(cost)])));
  // A letter stands for one cell of plain floor. Anything else needs positions.
  const mark = (places: Place[], letter: string) => {
    const [row, column] = places.length === 1 ? places[0] : [-1, -1];
    if (grid[row]?.[column] !== ".") return `[${places.map((place) => `[${place.join(", ")}]`).join(", ")}]`;
    grid[row][column] = letter;
    return undefined;
  };
  const [start, goal] = [mark(maze.starts, "S"), mark(maze.goals, "G")];
  const isMap = keys.get("format") === "map" || /\.map$/i.test(String(keys.get("file")));
  return {
    grid: `"""\n${grid.map((row) => row.join("")).join("\n")}\n"""`,
    terrain: inlineTable(costs.map((cost, index) => [TERRAIN[index], String(cost)])),
    start,
    goal,
    ...Object.fromEntries(OUTDATED.map((key) => [key, undefined])),
    // A Moving AI map has diagonal steps without saying so.
    ...(isMap && !keys.has("diagonals") ? { diagonals: '"clear"' } : {}),
  };
}
