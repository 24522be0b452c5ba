// The grid behind a map, for a camera's view. `reports/board/grid.py` draws it for a picture.
import { textWidth } from "./labels.js";
import { line, svg } from "./shapes.js";

const LEAST_GAP = 40; // pixels between its lines
const FIGURE_SIZE = 9;

// Lines that are a round number of units apart, with their coordinates. North is up.
export function drawGrid(camera, room) {
  const { width, height } = camera.size;
  const least = Math.max(1, LEAST_GAP / camera.scale);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * magnitude).find((each) => each >= least);
  const start = camera.toWorld(24, 12);
  const end = camera.toWorld(width, height - 12);

  const lines = [];
  const figures = [];
  const addFigure = (number, x, y) => {
    const right = x + textWidth(String(number), FIGURE_SIZE);
    room.take({ left: x, top: y - FIGURE_SIZE, right, bottom: y + 2 });
    figures.push(svg("text", { x, y }, String(number)));
  };
  for (let east = Math.ceil(start.x / step) * step; east <= end.x; east += step) {
    const { x } = camera.toScreen(east, 0);
    lines.push(line({ x, y: 0 }, { x, y: height }));
    addFigure(east, x + 3, height - 4);
  }
  for (let south = Math.ceil(start.y / step) * step; south <= end.y; south += step) {
    const { y } = camera.toScreen(0, south);
    lines.push(line({ x: 0, y }, { x: width, y }));
    addFigure(-south, 4, y - 3);
  }
  return svg(
    "g",
    {},
    svg("g", { stroke: "#1a2a3d" }, lines),
    svg("g", { fill: "#8fa1b5", opacity: 0.8, "font-size": FIGURE_SIZE }, figures),
  );
}
