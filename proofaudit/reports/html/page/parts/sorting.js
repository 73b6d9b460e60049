// A table that is sorted by its headings. The order is kept in the address.

// A column is {name, title, keyOf(row)}, and the least key comes first. `?sort=-name` turns it round.
function sortedTable({ selector, view, parameters, columns, rows, drawRow, usual }) {
  const box = h("div");
  const compare = new Intl.Collator("en", { numeric: true }).compare;

  function show(order) {
    const column = columns.find(({ name }) => name === order.replace(/^-/, ""));
    if (!column) return show(usual);
    const way = order.startsWith("-") ? -1 : 1;
    const sorted = rows.map((row) => [column.keyOf(row), row])
      .sort(([a], [b]) => way * (typeof a === "string" ? compare(a, b) : a - b)).map(([, row]) => row);
    const head = (x) => h("th", { scope: "col", "aria-sort": x === column && (way > 0 ? "ascending" : "descending") },
      h("button.sort", { name: x.name, onclick: () => choose(x === column && way > 0 ? `-${x.name}` : x.name) }, x.title));
    setChildren(box, paged(sorted, (page) => h(selector, h("thead", h("tr", columns.map(head))), h("tbody", page.map(drawRow)))));
  }

  function choose(order) {
    show(order);
    replaceAddress(address(view, { sort: order }));
    box.querySelector("[aria-sort] button").focus();
  }

  show(parameters.get("sort") ?? usual);
  return box;
}
