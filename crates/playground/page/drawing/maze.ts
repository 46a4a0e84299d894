// Painting a maze with a pointer or the keyboard.

import { ARROWS, clamp, find, Switch } from "../dom";
import type { Maze, Place } from "../engine/messages";
import { hasTooManyCosts, isAt } from "./maze-keys";

const LARGEST_CELL = 48;

export class MazePainter {
  private maze: Maze = { cells: [[1]], starts: [], goals: [] };
  private readonly canvas = find<HTMLCanvasElement>("#cells");
  private readonly brush = new Switch("#brush", "wall");
  private readonly rows = find<HTMLInputElement>("#rows");
  private readonly columns = find<HTMLInputElement>("#columns");
  private readonly terrain = find<HTMLInputElement>("#terrain");
  private cursor: Place = [0, 0];
  /** What the pointer paints while it is down. */
  private stroke?: string;

  constructor(private readonly onChange: (maze: Maze) => void) {
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.cursor = this.placeOf(event);
      this.stroke = this.paintAtCursor();
      this.draw();
    });
    canvas.addEventListener("pointermove", (event) => this.stroke && this.dragTo(this.placeOf(event), this.stroke));
    canvas.addEventListener("lostpointercapture", () => {
      this.stroke = undefined;
      this.onChange(this.maze);
    });
    canvas.addEventListener("keydown", (event) => this.press(event));
    for (const event of ["focus", "blur"]) canvas.addEventListener(event, () => this.draw());
    for (const input of [this.rows, this.columns]) input.addEventListener("change", () => this.resize());
    new ResizeObserver(() => this.draw()).observe(find("#maze .sheet"));
  }

  show(maze: Maze): void {
    this.maze = maze;
    this.rows.valueAsNumber = maze.cells.length;
    this.columns.valueAsNumber = maze.cells[0].length;
    this.cursor = this.inside(this.cursor);
    this.draw();
  }

  private inside([row, column]: Place): Place {
    return [clamp(row, 0, this.maze.cells.length - 1), clamp(column, 0, this.maze.cells[0].length - 1)];
  }

  private placeOf({ clientX, clientY }: PointerEvent): Place {
    const box = this.canvas.getBoundingClientRect();
    const side = box.height / this.maze.cells.length;
    return this.inside([Math.floor((clientY - box.top) / side), Math.floor((clientX - box.left) / side)]);
  }

  /** A quick pointer skips cells, so those on the way are painted too. */
  private dragTo(to: Place, brush: string): void {
    const [row, column] = this.cursor;
    const steps = Math.max(Math.abs(to[0] - row), Math.abs(to[1] - column));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      this.paint([Math.round(row + (to[0] - row) * share), Math.round(column + (to[1] - column) * share)], brush);
    }
    this.cursor = to;
    this.draw();
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) {
      this.cursor = this.inside([this.cursor[0] + arrow[1], this.cursor[1] + arrow[0]]);
    } else if (event.key === " " || event.key === "Enter") {
      this.paintAtCursor();
      this.onChange(this.maze);
    } else {
      return;
    }
    event.preventDefault();
    const [row, column] = this.cursor;
    const cost = this.maze.cells[row][column];
    const end = isAt(this.maze.starts, row, column) ? "start" : isAt(this.maze.goals, row, column) ? "goal" : undefined;
    find("#cell").textContent = `(${row},${column}): ${end ?? (cost === null ? "wall" : cost === 1 ? "floor" : `cost ${cost}`)}`;
    this.draw();
  }

  /** Returns the brush that was used. Painting a wall on a wall removes it. */
  private paintAtCursor(): string {
    const isWall = this.maze.cells[this.cursor[0]][this.cursor[1]] === null;
    const brush = this.brush.value === "wall" && isWall ? "floor" : this.brush.value;
    this.paint(this.cursor, brush);
    return brush;
  }

  private paint([row, column]: Place, brush: string): void {
    const { maze, terrain } = this;
    const [cells, before] = [maze.cells[row], maze.cells[row][column]];
    if (brush === "start" || brush === "goal") {
      // The walls that it is dragged over stay.
      if (before === null && this.stroke) return;
      maze[brush === "start" ? "starts" : "goals"] = [[row, column]];
      cells[column] ??= 1;
    } else if (brush === "wall") {
      if (!isAt([...maze.starts, ...maze.goals], row, column)) cells[column] = null;
    } else if (brush === "floor") {
      cells[column] = 1;
    } else if (terrain.reportValidity() && terrain.value !== "") {
      cells[column] = terrain.valueAsNumber;
      if (hasTooManyCosts(maze)) cells[column] = before;
    }
  }

  private resize(): void {
    const { maze } = this;
    const [rows, columns] = [this.rows, this.columns].map((input) => clamp(Math.round(input.valueAsNumber) || 1, 1, 100));
    const old = maze.cells;
    const cell = (row: number, column: number) => (row < old.length && column < old[0].length ? old[row][column] : 1);
    maze.cells = Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (__, column) => cell(row, column)));
    maze.starts = maze.starts.map((place) => this.inside(place));
    maze.goals = maze.goals.map((place) => this.inside(place));
    for (const [row, column] of [...maze.starts, ...maze.goals]) maze.cells[row][column] ??= 1;
    this.show(maze);
    this.onChange(maze);
  }

  private draw(): void {
    const { canvas, maze } = this;
    const [room, rows, columns] = [find("#maze .sheet"), maze.cells.length, maze.cells[0].length];
    const side = Math.min(LARGEST_CELL, room.clientWidth / columns, room.clientHeight / rows);
    const pen = canvas.getContext("2d");
    if (!pen || side <= 0) return;
    const unit = Math.max(1, Math.round(side * devicePixelRatio));
    Object.assign(canvas, { width: columns * unit, height: rows * unit });
    Object.assign(canvas.style, { width: `${columns * side}px`, height: `${rows * side}px` });
    pen.scale(unit, unit);
    Object.assign(pen, { font: "bold 0.5px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    const square = ([row, column]: Place, fill: string, text = "", ink = "#1b1f27") => {
      Object.assign(pen, { fillStyle: fill, strokeStyle: "#c3c9d3", lineWidth: 1 / unit });
      pen.fillRect(column, row, 1, 1);
      pen.strokeRect(column, row, 1, 1);
      pen.fillStyle = ink;
      if (text !== "") pen.fillText(text, column + 0.5, row + 0.53, 0.9);
    };
    maze.cells.forEach((cells, row) =>
      cells.forEach((cost, column) => {
        if (cost === null || cost === 1) square([row, column], cost === null ? "#39404d" : "white");
        else square([row, column], "#dcc9a3", side >= 14 ? String(cost) : "");
      }),
    );
    for (const goal of maze.goals) square(goal, "#17663a", "G", "white");
    for (const start of maze.starts) square(start, "#145585", "S", "white");
    if (canvas.matches(":focus-visible")) {
      Object.assign(pen, { strokeStyle: "#f29a2e", lineWidth: 0.16 });
      pen.strokeRect(this.cursor[1] + 0.08, this.cursor[0] + 0.08, 0.84, 0.84);
    }
  }
}
