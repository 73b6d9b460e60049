// Lines of a file, with the ones in question marked.

const placeOf = ({ path, start, end }) => `${path}:${start}${end > start ? `-${end}` : ""}`;

const heldLines = ({ commit, path }) => sourceLines.get(commit ? `${commit}:${path}` : path);
const numbersOf = ({ first, last }) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

// Beside another version of the same lines, those that differ are marked.
function excerpt(place, label, other) {
  const caption = h("figcaption", label && h("b", label, " "), placeOf(place));
  if (place.withheld) return h("figure.source", caption, h("p", `Not shown: ${place.withheld}.`));
  const [held, numbers] = [heldLines(place), numbersOf(place)];
  const indent = sharedIndent(numbers.map((line) => held[line]));
  const isMeant = (line) => line >= place.start && line <= place.end;
  const hasContext = !numbers.every(isMeant);
  const isWhole = (x) => x && !x.withheld && x.end <= x.last;
  const textOf = (x) => numbersOf(x).map((line) => heldLines(x)[line].trim());
  const shared = !hasContext && isWhole(other) && sharedWords(textOf(place), textOf(other));
  const isMarked = (line) => (shared ? !shared[line - place.first] : hasContext && isMeant(line));
  return h("figure.source", caption,
    h("pre", numbers.map((line) =>
      h(isMarked(line) ? "mark" : "span", { "data-line": line }, h("span", held[line].slice(indent), "\n")))),
    place.end > place.last && h("p", `The range goes on to line ${place.end}.`));
}

function diffFigure(lines, label) {
  const draw = (line) => h(/^[-+]/.test(line) ? "mark" : "span", { "data-line": line[0] === "@" ? "" : line[0] }, h("span", line.replace(/^(@@ ?|.)/, "") || "…", "\n"));
  return h("figure.source", label && h("figcaption", h("b", label)), h("pre", lines.map(draw)));
}

// Only tabs are dropped: the depth of a YAML key is part of what it says.
function sharedIndent(lines) {
  const depths = lines.filter((line) => line.trim()).map((line) => /^\t*/.exec(line)[0].length);
  return depths.length ? Math.min(...depths) : 0;
}
