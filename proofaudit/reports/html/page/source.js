// Lines of a file, with the ones in question marked.

const placeOf = ({ path, start, end }) => `${path}:${start}${end > start ? `-${end}` : ""}`;

function excerpt(place, label) {
  const caption = h("figcaption", label && h("b", label, " "), placeOf(place));
  if (place.withheld) return h("figure.source", caption, h("p", `Not shown: ${place.withheld}.`));
  const held = sourceLines.get(place.path);
  const numbers = Array.from({ length: place.last - place.first + 1 }, (_, index) => place.first + index);
  const indent = sharedIndent(numbers.map((line) => held[line]));
  const isMeant = (line) => line >= place.start && line <= place.end;
  const hasContext = !numbers.every(isMeant);
  return h("figure.source", caption,
    h("pre", numbers.map((line) =>
      h(hasContext && isMeant(line) ? "mark" : "span", { "data-line": line }, h("span", held[line].slice(indent), "\n")))),
    place.end > place.last && h("p", `The range goes on to line ${place.end}.`));
}

// Only tabs are dropped: the depth of a YAML key is part of what it says.
function sharedIndent(lines) {
  const depths = lines.filter((line) => line.trim()).map((line) => /^\t*/.exec(line)[0].length);
  return depths.length ? Math.min(...depths) : 0;
}
