// Long lists: filters that are kept in the address, and rows that are drawn a page at a time.

const PAGE_ROWS = 50;
const PRINTED_ROWS = 2000;

// `draw(items)` gives the element for the first so many items.
function paged(items, draw, size = PAGE_ROWS) {
  // The same list is known again by its length and its first item.
  const key = `rows ${size} ${items.length} ${JSON.stringify(items[0])?.slice(0, 200)}`;
  const box = h("div.paged", { onexpand: () => size < items.length && show(Math.max(size, PRINTED_ROWS)) });

  function more() {
    const before = box.querySelectorAll("[data-row]").length;
    show(size * 3);
    remember(key, size);
    box.querySelectorAll("[data-row]")[before]?.focus();
  }

  function show(count) {
    size = count;
    setChildren(box, draw(items.slice(0, size)), items.length > size &&
      h("p.more", `The first ${number(size)} of ${number(items.length)}. `, h("button", { onclick: more }, "Show more")));
  }

  show(recall(key, size));
  return box;
}

// A facet is {name, label, valuesOf(item), wordFor(value), onlyByLink}; `textOf(item)` is what is searched.
function listing({ view, parameters, noun, items, textOf, facets, above, draw, arrange, size }) {
  const haystacks = new Map();
  let last = { text: "", hits: items };
  const count = h("span.matches", { role: "status" });
  const results = h("div.results");
  const search = h("input", {
    type: "search", name: "q", value: parameters.get("q"), oninput: refilter,
    placeholder: `Search ${noun}s`, "aria-label": `Search ${noun}s`, autocomplete: "off", spellcheck: "false",
  });
  const menus = facets.map((facet) => facetMenu(facet, items, parameters.get(facet.name), refilter));
  const choices = () => Object.fromEntries([search, ...menus].map((x) => [x.name, x.value]));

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
    const fits = (except) => (item) =>
      facets.every((facet, index) => index === except || !chosen[index] || facet.valuesOf(item).includes(chosen[index]));
    menus.forEach((menu, index) => menu.hidden || recount(menu, facets[index], last.hits.filter(fits(index))));
    let found = last.hits.filter(fits());
    if (arrange) found = arrange(found, words);
    count.textContent = `${found.length < items.length ? `${number(found.length)} of ` : ""}${counted(items.length, noun)}`;
    setChildren(results, found.length
      ? [above?.(found, choices()), paged(found, (page) => draw(page, found), size)]
      : h("p.empty", items.length ? `No ${noun} matches.` : `There are no ${noun}s.`));
  }

  function refilter() {
    show();
    replaceAddress(address(view, choices()));
  }

  show();
  return [items.length > 0 && h("div.filters", { role: "search" }, search, menus, count), results];
}

const searchable = (text) => text.normalize("NFC").toLowerCase();

function facetMenu({ name, label, valuesOf, onlyByLink }, items, chosen, onchange) {
  // A link to a value that nothing has must show nothing, not everything.
  const values = distinct([...(onlyByLink ? [] : items.flatMap(valuesOf)), chosen]).filter(Boolean);
  return h("select", { name, "aria-label": label, onchange, hidden: !values.length },
    h("option", { value: "" }, `${label}: any`),
    values.map((value) => h("option", { value, selected: value === chosen })));
}

// Implements: SW-REQ-824
// Each count is what choosing that value would show, with the search and the other filters.
function recount(menu, { valuesOf, wordFor = String }, items) {
  const groups = groupBy(items, valuesOf);
  for (const option of [...menu.options].slice(1)) {
    const text = `${wordFor(option.value)} (${number(groups.get(option.value)?.length ?? 0)})`;
    if (option.textContent !== text) option.textContent = text;
  }
}
