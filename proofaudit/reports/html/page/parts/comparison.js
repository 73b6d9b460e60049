// The members of a group side by side, and the commands that keep one of them.

function comparison(finding, commands) {
  const { members, rows, shown } = finding.comparison;
  const template = commandsIn(finding.fix).find((text) => text.includes(" DUP ") && text.includes(" KEEP "));
  const chosen = recall(`keep ${finding.id}`);

  function keep(kept) {
    const lines = members.filter((id) => id !== kept).map((id) =>
      template.replace(/\b(DUP|KEEP)\b/g, (word) => shellWord(word === "DUP" ? id : kept)));
    remember(`keep ${finding.id}`, kept);
    setChildren(commands, command(lines, finding.id));
  }

  const choice = (id) => template && h("label.keep",
    h("input", { type: "radio", name: finding.id, "aria-label": `Keep ${id}`, checked: id === chosen, onchange: () => keep(id) }), "Keep");
  const row = ([label, ...cells]) =>
    h("tr", h("th", { scope: "row" }, label),
      markDifferences(cells).map((cell) => h("td", cell.length ? cell : h("span.muted", "—"))));

  if (template && chosen) keep(chosen);
  else if (template) setChildren(commands, h("p.muted", "Choose “Keep” above, and the command appears here."));
  return [
    scroller("The group side by side", h("table.comparison",
      tableHead(h("span.unseen", "Field"), ...members.slice(0, shown).map((id) => [idLink(id), choice(id)])),
      h("tbody", rows.map(row)))),
    members.length > shown && h("p.muted", `The first ${shown} of ${number(members.length)} members.`),
  ];
}
