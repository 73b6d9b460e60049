// The map of components, from shapes that were laid out with the report.
// A fault shows in an edge's line, its signs and its colour.

const LINE_STYLES = ["uncovered", "duplicate", "changed"];
const LABEL_LINE = 14;
const SIGN_WIDTH = 11;
const mapByComponent = asMap(data.maps?.of);

// Calls that are not `wanted` fade, so that a search does not move the picture.
function contractMap(calls, wanted, component) {
  const shapes = component ? mapByComponent.get(component) : data.maps?.whole;
  if (!shapes) return data.maps && h("p.note", `There are too many calls to draw.${component ? "" : " Choose a component."}`);
  const [byPair, wantedPairs] = [groupBy(calls, (call) => [call.pair]), new Set(wanted.map((call) => call.pair))];
  const edges = shapes.edges.map((ends, index) => {
    const own = byPair.get(pairOf(...ends.map((end) => shapes.keys[end])));
    const marks = distinctMarks(own.flatMap((call) => call.marks));
    return { ...own[0], ...shapes.lines[index], calls: own, marks, isFaded: !wantedPairs.has(own[0].pair) };
  });
  const lit = new Set(wanted.flatMap((call) => [call.from, call.to]));
  const [lines, badges] = [edges.map(drawEdge), edges.map(drawBadge)];
  const boxes = shapes.boxes.map((box, index) => drawComponent(shapes.keys[index], box, !lit.has(shapes.keys[index])));
  const drawing = svg("svg.picture", { viewBox: `0 0 ${shapes.size.join(" ")}` }, lines, boxes, badges);

  function highlight(isMeant) {
    const ends = new Set(edges.filter(isMeant).flatMap((edge) => [edge.from, edge.to]));
    drawing.classList.toggle("pointing", ends.size > 0);
    edges.forEach((edge, index) => [lines[index], badges[index]].forEach((x) => x?.classList.toggle("meant", isMeant(edge))));
    boxes.forEach((box, index) => box.classList.toggle("meant", ends.has(shapes.keys[index])));
  }

  function onPointing(element, isMeant) {
    const [start, stop] = [() => highlight(isMeant), () => highlight(() => false)];
    if (element) fill(element, { onpointerenter: start, onfocus: start, onpointerleave: stop, onblur: stop }, []);
  }

  shapes.keys.forEach((key, index) => onPointing(boxes[index], (edge) => edge.from === key || edge.to === key));
  edges.forEach((edge, index) => [lines[index], badges[index]].forEach((x) => onPointing(x, (other) => other === edge)));
  return h("figure.map",
    zoomable("Map of components", drawing, shapes.size),
    h("figcaption", legendEntry("covered", "no finding"), distinctMarks(edges.flatMap((edge) => edge.marks)).map((mark) =>
      (LINE_STYLES.includes(mark.kind) ? legendEntry(`${mark.kind} ${mark.tone}`, markLabel(mark)) : markLabel(mark)))));
}

// A duplicate's double line is a wide one with its middle painted out.
const strokes = (kind, d) => [svg("path.line", { d }), kind.includes("duplicate") && svg("path.middle", { d })];

function edgeLink(selector, edge, kind, ...content) {
  const ids = edge.calls.filter((call) => call.id).map((call) => call.id);
  const about = [...ids.slice(0, 8), ...(ids.length > 8 ? ["…"] : []), ...edge.marks.map((mark) => stateWord(mark.kind))];
  const href = address("contracts", { component: edge.from, callee: edge.to, caller: edge.from });
  // The table has the same, so the keyboard need not stop at every edge.
  return svg(`${selector}.${edge.isFaded ? "faded" : ""}`, { class: kind, href, tabindex: -1 },
    svg("title", `${partyName(edge.from)} → ${partyName(edge.to)}: ${about.join(", ")}`), content);
}

function drawEdge(edge) {
  const { d, tip: [x, y, turn], marks } = edge;
  const style = LINE_STYLES.find((name) => marks.some((mark) => mark.kind === name));
  const kind = marks.length ? `${style ?? ""} ${marks[0].tone}` : "covered";
  return edgeLink("a.edge", edge, kind, svg("path.reach", { d }), strokes(kind, d),
    svg("path.arrow", { d: "M0 0L-8 -4V4Z", transform: `translate(${x} ${y}) rotate(${turn})` }));
}

function drawBadge(edge) {
  const { marks, badge: [x, y] } = edge;
  if (!marks.length) return null;
  const width = marks.length * SIGN_WIDTH + 5;
  return edgeLink("a.fault", edge, marks[0].tone,
    svg("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 8 }),
    marks.map((mark, index) =>
      svg("text", { class: mark.tone, x: x + (index - (marks.length - 1) / 2) * SIGN_WIDTH, y: y + 4 }, stateSign(mark.kind))));
}

const drawComponent = (key, { label, frame: [x, y, width, height] }, isFaded) =>
  svg("a.box.live", { class: isFaded && "faded", href: address("contracts", { component: key }), transform: `translate(${x} ${y})` },
    svg("title", partyName(key)),
    svg("rect", { width, height, rx: 6 }),
    label.map((line, index) =>
      svg("text.name", { x: width / 2, y: height / 2 + 4 + (index - (label.length - 1) / 2) * LABEL_LINE, "text-anchor": "middle" }, line)));

const legendEntry = (kind, label) =>
  h("span", svg("svg.picture", { width: 36, height: 10, "aria-hidden": "true" }, svg("g.edge", { class: kind }, strokes(kind, "M2 5H34"))), label);
