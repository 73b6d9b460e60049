// The members of a group side by side, and the commands that keep one of them.

function comparison(finding, commands) {
  const { members, rows, shown } = finding.comparison;
  const template = commandsIn(finding.fix).find((text) => text.includes(" DUP ") && text.includes(" KEEP "));

  function keep(kept) {
    const lines = members.filter((id) => id !== kept).map((id) =>
      template.replace(/\b(DUP|KEEP)\b/g, (word) => shellWord(word === "DUP" ? id : kept)));
    setChildren(commands, command(lines.join("\n")));
  }

  const choice = (id) => template &&
    h("label.keep", h("input", { type: "radio", name: finding.id, "aria-label": `Keep ${id}`, onchange: () => keep(id) }), "Keep");
  const row = ([label, ...cells]) =>
    h("tr", h("th", { scope: "row" }, label),
      markDifferences(cells).map((cell) => h("td", cell.length ? cell : h("span.muted", "—"))));

  return [
    scroller("The group side by side", h("table.comparison",
      tableHead(h("span.unseen", "Field"), ...members.slice(0, shown).map((id) => [idLink(id), choice(id)])),
      h("tbody", rows.map(row)))),
    members.length > shown && h("p.muted", `The first ${shown} of ${number(members.length)} members.`),
  ];
}
