// The map of components. A fault shows in an edge's line, its sign and its colour.

const MAP = { width: 190, height: 34, step: 54, lane: 22, gap: 110, most: 60, mostEdges: 200 };
const EDGE_FAULTS = ["duplicate", "uncovered", "changed"];

function contractMap(calls) {
  const edges = [...groupBy(calls, (call) => [JSON.stringify([call.from, call.to])]).values()].map((group) => ({
    ...group[0], calls: group, faults: EDGE_FAULTS.filter((fault) => group.some((call) => call.faults.includes(fault))),
  }));
  const keys = distinct(edges.flatMap((edge) => [edge.from, edge.to]));
  if (keys.length > MAP.most || edges.length > MAP.mostEdges) {
    return h("p.note", `${counted(keys.length, "component")} with ${counted(edges.length, "edge")} are too many to draw. Choose a component, or search.`);
  }
  const { columns, slots, routes } = layOut(keys, edges);
  const tall = placeSlots(columns);
  const lines = edges.map((edge) => ({ edge, ...edgeLine(edge, routes.get(edge), slots) }));
  return h("figure.map",
    scroller("Map of components", picture(columns.length * (MAP.width + MAP.gap) - MAP.gap, tall,
      lines.map(drawEdge), [...slots.values()].map(drawComponent), lines.map(drawFaults))),
    h("figcaption", legendEntry("covered", "contract"), EDGE_FAULTS.map((fault) => legendEntry(fault, state(fault)))));
}

function placeSlots(columns) {
  const room = (slot) => (slot.key === undefined ? MAP.lane : MAP.step);
  const heights = columns.map((column) => column.reduce((sum, slot) => sum + room(slot), 0));
  const tall = Math.max(...heights);
  columns.forEach((column, index) => {
    const spare = (tall - heights[index]) / column.length;
    let y = 12;
    for (const slot of column) {
      Object.assign(slot, { x: index * (MAP.width + MAP.gap), y: y + (room(slot) + spare) / 2 });
      y += room(slot) + spare;
    }
  });
  return tall + 12;
}

// The path, the tip and direction of its arrow, and where its signs go.
function edgeLine(edge, route, slots) {
  const [first, last] = [route[0], route.at(-1)];
  if (first === last) {
    const [x, y] = [first.x + MAP.width - 24, first.y - MAP.height / 2];
    return { d: `M${x - 30} ${y}C${x - 30} ${y - 20} ${x} ${y - 20} ${x} ${y - 6}`, tip: [x, y, 90], signs: [x - 60, y - 10] };
  }
  const isBackward = slots.get(edge.from) !== first;
  // Edges that share a box fan out along its side, so that no arrow hides another.
  const port = (slot, side, other) => {
    const order = [...slot[side]].sort((a, b) => a.y - b.y);
    const index = isBackward ? order.lastIndexOf(other) : order.indexOf(other);
    return slot.y + (index - (order.length - 1) / 2) * Math.min(10, (MAP.height - 8) / order.length);
  };
  const points = [
    [first.x + MAP.width, port(first, "right", route[1])],
    ...route.slice(1, -1).flatMap((slot) => [[slot.x, slot.y], [slot.x + MAP.width, slot.y]]),
    [last.x, port(last, "left", route.at(-2))],
  ];
  if (isBackward) points.reverse();
  const [x, y] = points.at(-1);
  const [a, b] = points.length > 2 ? points.slice(1, 3) : points;
  points.at(-1)[0] += isBackward ? 6 : -6;
  return { d: curve(points), tip: [x, y, isBackward ? 180 : 0], signs: [(a[0] + b[0]) / 2 + (isBackward ? 24 : 0), (a[1] + b[1]) / 2] };
}

// A duplicate's double line is a wide one with its middle painted out.
const strokes = (kind, d) => [svg("path.line", { d }), kind === "duplicate" && svg("path.middle", { d })];

function drawEdge({ edge, d, tip: [x, y, turn] }) {
  const kind = edge.faults[0] ?? "covered";
  const about = [...edge.calls.filter((call) => call.id).slice(0, 8).map((call) => call.id), ...edge.faults.map(stateWord)];
  return svg("g.edge", { class: kind },
    svg("title", `${partyName(edge.from)} → ${partyName(edge.to)}: ${about.join(", ")}`),
    strokes(kind, d),
    svg("path.arrow", { d: "M0 0L-8 -4V4Z", transform: `translate(${x} ${y}) rotate(${turn})` }));
}

const drawFaults = ({ edge, signs: [x, y] }) =>
  edge.faults.map((fault, index) =>
    svg("g.fault", { class: fault, transform: `translate(${x + (index - (edge.faults.length - 1) / 2) * 20} ${y})` },
      svg("title", stateWord(fault)), svg("circle", { r: 9 }), svg("text", { y: 4 }, stateSign(fault))));

const drawComponent = ({ key, x, y }) =>
  svg("a.box.live", { href: address("contracts", { component: key }), transform: `translate(${x} ${y - MAP.height / 2})` },
    svg("title", partyName(key)),
    svg("rect", { width: MAP.width, height: MAP.height, rx: 6 }),
    svg("text.name", { x: MAP.width / 2, y: 21, "text-anchor": "middle" }, shorten(partyName(key), 24)));

const legendEntry = (kind, label) =>
  h("span", svg("svg.picture", { width: 36, height: 10, "aria-hidden": "true" }, svg("g.edge", { class: kind }, strokes(kind, "M2 5H34"))), label);
