// Long lists: filters that are kept in the address, and rows that are drawn a page at a time.

const PAGE_ROWS = 50;
const PRINTED_ROWS = 2000;

// `draw(items)` gives the element for the first so many items.
function paged(items, draw, size = PAGE_ROWS) {
  const box = h("div.paged", { onexpand: () => size < items.length && show(Math.max(size, PRINTED_ROWS)) });

  function more() {
    const before = box.querySelectorAll("[data-row]").length;
    show(size * 3);
    box.querySelectorAll("[data-row]")[before]?.focus();
  }

  function show(count) {
    size = count;
    setChildren(box, draw(items.slice(0, size)), items.length > size &&
      h("p.more", `The first ${number(size)} of ${number(items.length)}. `, h("button", { onclick: more }, "Show more")));
  }

  show(size);
  return box;
}

// A facet is {name, label, valuesOf(item), wordFor(value)}; `textOf(item)` is what is searched.
function listing({ view, parameters, noun, items, textOf, facets, draw, arrange, size }) {
  const haystacks = new Map();
  let last = { text: "", hits: items };
  const count = h("span.matches", { role: "status" });
  const results = h("div.results");
  const search = h("input", {
    type: "search", name: "q", value: parameters.get("q"), oninput: refilter,
    placeholder: `Search ${noun}s`, "aria-label": `Search ${noun}s`, autocomplete: "off", spellcheck: "false",
  });
  const menus = facets.map((facet) => facetMenu(facet, items, parameters.get(facet.name), refilter));

  function haystack(item) {
    if (!haystacks.has(item)) haystacks.set(item, searchable(textOf(item)));
    return haystacks.get(item);
  }

  function show() {
    const text = searchable(search.value);
    const words = text.split(/\s+/).filter(Boolean);
    const chosen = menus.map((menu) => menu.value);
    // Typing on can only narrow the last search.
    const candidates = text.startsWith(last.text) ? last.hits : items;
    last = { text, hits: candidates.filter((item) => words.every((word) => haystack(item).includes(word))) };
    let found = last.hits.filter((item) =>
      facets.every((facet, index) => !chosen[index] || facet.valuesOf(item).includes(chosen[index])));
    if (arrange) found = arrange(found, words);
    count.textContent = `${found.length < items.length ? `${number(found.length)} of ` : ""}${counted(items.length, noun)}`;
    setChildren(results, found.length
      ? paged(found, (page) => draw(page, found), size)
      : h("p.empty", items.length ? `No ${noun} matches.` : `There are no ${noun}s.`));
  }

  function refilter() {
    show();
    replaceAddress(address(view, Object.fromEntries([search, ...menus].map((x) => [x.name, x.value]))));
  }

  show();
  return [items.length > 0 && h("div.filters", { role: "search" }, search, menus, count), results];
}

const searchable = (text) => text.normalize("NFC").toLowerCase();

function facetMenu({ name, label, valuesOf, wordFor = String }, items, chosen, onchange) {
  const groups = groupBy(items, valuesOf);
  // A link to a value that nothing has must show nothing, not everything.
  if (chosen && !groups.has(chosen)) groups.set(chosen, []);
  groups.delete("");
  return h("select", { name, "aria-label": label, onchange, hidden: !groups.size },
    h("option", { value: "" }, `${label}: any`),
    [...groups].map(([value, members]) =>
      h("option", { value, selected: value === chosen }, `${wordFor(value)} (${number(members.length)})`)));
}
