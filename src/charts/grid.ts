import * as Plot from "@observablehq/plot";
import { group, max } from "d3-array";
import { svg as shape } from "../markup/index.js";
import { valueTexts } from "../report/chart-outcomes.js";
import { cellText, quantityNumber, type GridChart, type Quantity } from "../report/index.js";
import type { View } from "../results/index.js";
import type { Box, Canvas, Drawing, LegendEntry, Spot, Tip } from "./drawing.js";
import { seriesColour } from "./palette.js";
import { axisStyle, bands, caption, muted, pixels, plot, shortened, spacedIndices, textWidth } from "./plot.js";
import { fittingTexts, quantityInFull } from "./quantity.js";

export interface GridPicture extends GridChart {
  /** The cells are a pair's outcomes, in this view. */
  readonly view?: View;
  /** The value of the deepest shade, for grids that share a scale. */
  readonly deepest?: number;
  /** The chance of each column and of each row, drawn as bars along the edges. */
  readonly margins?: { readonly x: readonly Quantity[]; readonly y: readonly Quantity[] };
}

interface Cell {
  readonly x: number;
  readonly y: number;
  readonly value: Quantity;
  /** How far above the turn it is, or below. */
  readonly lean: number;
}

type Paint = { readonly fill: string; readonly "fill-opacity": number };

const MOST_ELEMENTS = 1000;
const SHADES = 12;
/** In a pair's grid of more than a few cells, smaller chances are shaded but not printed. */
const LEAST_PRINTED = 0.01;

/** Thousands of cells as one path for each shade, with at most one cell for every two pixels. */
function mergedCells(cells: readonly Cell[], box: (cell: Cell) => Box, paint: (cell: Cell) => Paint): Plot.Markish {
  const strongest = new Map<number, Cell>();
  for (const cell of cells) {
    const { x, y } = box(cell);
    const pixel = Math.floor(y / 2) * 1e4 + Math.floor(x / 2);
    if (Math.abs(cell.lean) > Math.abs(strongest.get(pixel)?.lean ?? 0)) strongest.set(pixel, cell);
  }
  const path = ({ x, y, width, height }: Box): string =>
    `M${x.toFixed(1)},${y.toFixed(1)}h${width.toFixed(1)}v${height.toFixed(1)}h-${width.toFixed(1)}z`;
  const shades = group(strongest.values(), (cell) => Object.values(paint(cell)).join()).values();
  const paths = [...shades].map((like) => shape("path", { ...paint(like[0]), d: like.map(box).map(path).join("") }));
  return () => shape("g", {}, paths);
}

function marginBars({ x, y }: NonNullable<GridPicture["margins"]>, top: number, right: number): Plot.Markish {
  const scale = 36 / (max([...x, ...y], quantityNumber) || 1);
  const from = right + 3;
  const [style, index] = [{ fill: muted, fillOpacity: 0.45 }, (_: unknown, at: number): number => at];
  const reach = (from: number, way: number): Plot.ChannelValueSpec =>
    pixels((chance: Quantity) => from + way * quantityNumber(chance) * scale);
  return [
    Plot.barY(x, { ...style, x: index, y1: reach(top - 4, 0), y2: reach(top - 4, -1), insetRight: +(x.length < 60) }),
    Plot.barX(y, { ...style, y: index, x1: reach(from, 0), x2: reach(from, 1), insetBottom: +(y.length < 60) }),
  ];
}

/** A heat map, with its figures printed in the cells where they fit. */
export function drawGrid(chart: GridPicture, { width: whole, notation }: Canvas): Drawing {
  const { x, y, unit, approximate, margins, turnsAt, leads, view, valueLabel } = chart;
  const hasSides = Boolean(turnsAt || leads || chart.higherWins);
  const leanAt = (x: number, y: number): number =>
    leads?.[y][x] ?? quantityNumber(chart.values[y][x]!) - (turnsAt ?? 0);
  const writing = { unit, notation, approximate };
  const [columns, rows] = [x.values, y.values].map(valueTexts);
  const cells = chart.values.flatMap((line, y) =>
    line.flatMap((value, x): Cell[] => (value === undefined ? [] : [{ x, y, value, lean: leanAt(x, y) }])),
  );
  // Above the margin's bars, the rows' label would be taken for theirs.
  const sideLabel = margins ? 20 : 0;
  const marginLeft = Math.min(textWidth(rows), whole * 0.3) + 12 + sideLabel;
  const [edge, marginTop] = margins ? [44, 44] : [2, 22];
  const width = Math.min(96, (whole - marginLeft - edge) / columns.length);
  const height = Math.min(32, Math.max(width * 0.6, 20), 520 / rows.length);
  const [right, bottom] = [marginLeft + width * columns.length, marginTop + height * rows.length];
  const size = { width: Math.max(2, width), height: Math.max(2, height) };
  const box = ({ x, y }: Cell): Box => ({ ...size, x: marginLeft + x * width, y: marginTop + y * height });

  const least = view && cells.length > 36 ? LEAST_PRINTED / (unit === "difference" ? 10 : 1) : 0;
  const printed = height >= 15 && width >= 20 ? cells.filter(({ lean }) => !(Math.abs(lean) < least)) : [];
  const [figures, room] = [printed.map(({ value }) => value), (width - (chart.ticked?.length ? 12 : 2)) / 6.2];
  const texts = printed.length > 0 ? fittingTexts(figures, writing, room) : undefined;
  const deepest = chart.deepest ?? (max(cells, ({ lean }) => Math.abs(lean)) || 1);
  const [over, under] =
    unit === "difference" && !hasSides
      ? [seriesColour(1), seriesColour(0)]
      : [chart.colour ?? seriesColour(hasSides ? 2 : 0), seriesColour(1)];
  const paint = ({ lean }: Cell): Paint => {
    const shade = Math.min(1, Math.ceil((Math.abs(lean) / deepest) * SHADES) / SHADES);
    // Ink must stay legible on the deepest cell.
    return { fill: lean < 0 ? under : over, "fill-opacity": Math.round(3 + (texts ? 53 : 92) * shade) / 100 };
  };
  // A square may be marked though it has no figure.
  const among = (places: GridChart["marked"] = []): Pick<Cell, "x" | "y">[] =>
    places
      .map(([across, down]) => ({ x: x.values.indexOf(across), y: y.values.indexOf(down) }))
      .filter(({ x, y }) => x >= 0 && y >= 0);
  const turns = (across: number, down: number): Cell[] =>
    cells.filter(({ x, y, lean }) => {
      const next = chart.values[y + down]?.[x + across];
      return next !== undefined && lean > 0 !== leanAt(x + across, y + down) > 0;
    });
  const [place, gap] = [{ x: "x", y: "y" }, Math.min(width, height) > 8 ? 0.5 : 0];
  const painted = {
    inset: gap,
    fill: (cell: Cell) => paint(cell).fill,
    fillOpacity: (cell: Cell) => paint(cell)["fill-opacity"],
  };
  const tick = { text: () => "✓", fontSize: Math.min(10, width, height), dx: texts ? 6 - width / 2 : 0 };
  const columnRoom = Math.min(textWidth(columns) + 6, Math.max(width, 60));
  const sideways = { frameAnchor: "left", textAnchor: "middle", rotate: -90 } as const;
  const svg = plot({
    ...{ width: whole, height: bottom + 42, marginLeft, marginRight: whole - right, marginTop, marginBottom: 42 },
    ...{ x: bands(columns.length), y: bands(rows.length) },
    marks: [
      Plot.axisX(spacedIndices(columns.length, right - marginLeft, columnRoom), {
        ...axisStyle,
        tickFormat: (index: number) => shortened(columns[index], columnRoom),
      }),
      Plot.axisY(spacedIndices(rows.length, bottom - marginTop, 15), {
        ...axisStyle,
        tickFormat: (index: number) => shortened(rows[index], marginLeft - 12 - sideLabel),
      }),
      margins
        ? caption(y.label, bottom - marginTop + 80, { ...sideways, dx: 7 - marginLeft })
        : caption(y.label, whole, { frameAnchor: "top-left", dx: -marginLeft, dy: 2 - marginTop }),
      caption(x.label, whole - marginLeft, { frameAnchor: "bottom", dy: 38 }),
      cells.length > MOST_ELEMENTS ? mergedCells(cells, box, paint) : Plot.cell(cells, { ...place, ...painted }),
      hasSides
        ? [
            Plot.tickX(turns(1, 0), { ...place, dx: width / 2, strokeOpacity: 0.55 }),
            Plot.tickY(turns(0, 1), { ...place, dy: height / 2, strokeOpacity: 0.55 }),
          ]
        : null,
      texts && Plot.text(printed, { ...place, text: texts, fontSize: 12, dx: chart.ticked?.length ? 4 : 0 }),
      chart.marked &&
        Plot.cell(among(chart.marked), { ...place, inset: gap, fill: "none", stroke: "currentColor", strokeWidth: 2 }),
      chart.ticked && Plot.text(among(chart.ticked), { ...place, ...tick }),
      // Plot moves each bar on by half a band, even along an axis that it is given in pixels.
      margins && marginBars(margins, marginTop - height / 2, right - width / 2),
    ],
  });
  const spot = (index: number): Spot => {
    const cell = cells[index];
    const bound = view && view !== "exactly" ? `${view} ` : "";
    const line = (name: string | undefined, value: Quantity): Tip["lines"][number] => ({
      name,
      text: quantityInFull(value, writing),
    });
    const tip = (): Tip => ({
      heading: `${y.label}: ${bound}${rows[cell.y]} · ${x.label}: ${bound}${columns[cell.x]}`,
      lines: [
        line(view ? undefined : valueLabel, cell.value),
        ...(margins ? [line(`Whole row (${rows[cell.y]})`, margins.y[cell.y])] : []),
        ...(margins ? [line(`Whole column (${columns[cell.x]})`, margins.x[cell.x])] : []),
      ],
    });
    return { ...box(cell), tip };
  };
  const turn = cellText(turnsAt ?? 0, { unit, places: 0 });
  const ways = cells.some(({ lean }) => lean < 0) || hasSides ? [-1, 1] : texts ? [] : [1];
  const legend = ways.map((way): LegendEntry => {
    const side = unit === "difference" ? (way < 0 ? "Lower" : "Higher") : `${way < 0 ? "Under" : "Over"} ${turn}`;
    const furthest = cellText((turnsAt ?? 0) + way * deepest, { unit, places: 2 });
    const name = ways.length === 1 ? `Deepest shade: ${furthest}` : texts ? side : `${side}, deepest at ${furthest}`;
    const lead = way < 0 ? "Loses more than it wins" : "Wins more than it loses";
    return { name: leads ? lead : name, colour: way < 0 ? under : over, shape: "solid" };
  });
  const blank = `Cells ${unit === "difference" ? "that change by under 0.1" : "under 1%"} are shaded, but have no figure.`;
  return {
    legend,
    panels: [{ svg, description: `${valueLabel} by ${y.label} and ${x.label}`, spotCount: cells.length, spot }],
    notes: texts && printed.length < cells.length ? [blank] : [],
  };
}
