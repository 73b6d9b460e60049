// A picture of one requirement: what is above it on the left, what is below it on the right.

const NEIGHBOUR = { width: 216, height: 42, step: 50, gap: 52, most: 7 };

function neighbourhood(requirement) {
  const links = linksOf(requirement);
  const { id: own, parents, children, crossLinks } = requirement;
  const kindsWith = (id) => distinct(crossLinks.filter((link) => link[0] === id || link[1] === id).map(([, , kind]) => fieldName(kind)));
  const linkedBox = (id) => ({ ...requirementBox(id), via: id !== own && kindsWith(id).join(", ") });
  // Links that lead neither up nor down: those from it go on the left, those to it on the right.
  const across = (end) => distinct(crossLinks.filter((link) => link[1 - end] === own).map((link) => link[end]))
    .filter((id) => !parents.includes(id) && !children.includes(id));
  const before = [
    ...capped(parents, linkedBox),
    ...capped(across(1), linkedBox),
    ...capped(idsOf(predecessors.get(requirement.id)), (id) => requirementBox(id, "replaced by this")),
  ];
  const after = [
    ...(requirement.replacement ? [requirementBox(requirement.replacement, "replaces this")] : []),
    ...capped(childrenOf(requirement), linkedBox),
    ...capped(across(0), linkedBox),
    ...filesBox(links.implements, "code link"),
    ...filesBox(links.verifies, "test link"),
  ];
  if (!before.length && !after.length) return h("p.empty", "Nothing links to it, and it links to nothing.");

  const { width, height, step, gap } = NEIGHBOUR;
  const columns = [before, [{ ...requirementBox(requirement.id), kind: "self", href: null }], after].filter((x) => x.length);
  const tall = Math.max(before.length, after.length) * step - step + height;
  columns.forEach((column, across) => column.forEach((box, down) => {
    box.x = across * (width + gap);
    box.y = (tall - height) / 2 + (down - (column.length - 1) / 2) * step;
  }));
  const [self] = columns[before.length ? 1 : 0];
  const wire = (from, to, { kind }) =>
    svg("path.wire", { class: kind, d: curve([[from.x + width, from.y + height / 2], [to.x, to.y + height / 2]]) });
  return scroller(`Neighbourhood of ${requirement.id}`,
    picture(columns.length * (width + gap) - gap, tall,
      before.map((box) => wire(box, self, box)), after.map((box) => wire(self, box, box)), columns.flat().map(drawBox)));
}

function capped(ids, boxOf) {
  const shown = ids.length > NEIGHBOUR.most ? ids.slice(0, NEIGHBOUR.most - 1) : ids;
  const rest = ids.length - shown.length;
  return [...shown.map((id) => boxOf(id)), ...(rest ? [{ kind: "files", name: `${number(rest)} more`, text: "listed below" }] : [])];
}

function requirementBox(id, relation) {
  const found = requirementById.get(id);
  if (!found) return { kind: "broken", name: id, text: "no such requirement" };
  const text = relation ?? (found.closed ? found.status : summaryOf(found, 200));
  return { kind: relation || found.closed ? "past" : "live", name: id, text, href: requirementAddress(id), worst: findingsOf(found)[0]?.state };
}

function filesBox(links, noun) {
  const paths = distinct(links.map(([path]) => path));
  const text = paths.length > 1 ? `in ${counted(paths.length, "file")}` : paths[0]?.split("/").at(-1);
  return links.length ? [{ kind: "files", name: counted(links.length, noun), text }] : [];
}

function drawBox({ x, y, kind, name, text, via, href, worst }) {
  const about = via ? `(${via}) ${text}` : text;
  const { width, height } = NEIGHBOUR;
  return svg(href ? "a.box" : "g.box", { class: kind, href, transform: `translate(${x} ${y})` },
    svg("title", `${name}: ${about}`),
    svg("rect", { width, height, rx: 6 }),
    svg("text.name", { x: 10, y: 17 }, shorten(name, 24)),
    svg("text.about", { x: 10, y: 33 }, shorten(about, 32)),
    worst && svg("text.sign", { class: worst, x: width - 10, y: 17 }, stateSign(worst)));
}

// It shrinks to fit while its words stay legible, and then scrolls.
function picture(width, height, ...content) {
  const element = svg("svg.picture", { width: width + 8, height: height + 8, viewBox: `-4 -4 ${width + 8} ${height + 8}` }, content);
  element.style.setProperty("--least", `${0.75 * width}px`);
  return element;
}

// Through the points, level at each of them.
const curve = (points) =>
  points.map(([x, y], index) => {
    if (!index) return `M${x} ${y}`;
    const [fromX, fromY] = points[index - 1];
    return `C${(fromX + x) / 2} ${fromY} ${(fromX + x) / 2} ${y} ${x} ${y}`;
  }).join("");
