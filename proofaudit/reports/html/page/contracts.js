// Contracts and the calls that lack one, as a map and a table.

const NO_PARTY = "(not named)";
const partyNames = new Map();
const partyName = (key) => partyNames.get(key);

// The first spelling of a name stands for all.
function party([key, name]) {
  if (!partyNames.has(key || NO_PARTY)) partyNames.set(key || NO_PARTY, name || NO_PARTY);
  return key || NO_PARTY;
}

const isBroken = (id) => changesById.get(id)?.some(([verdict]) => verdict === "breaking");

function allCalls() {
  data.contracts?.components.forEach(party);
  const call = (row, faults) => ({ ...row, from: party(row.ends[0]), to: party(row.ends[1]), faults: faults.filter(Boolean) });
  return [
    ...(data.contracts?.rows ?? []).map((row) =>
      call(row, [isBroken(row.id) && "breaking", row.duplicate && "duplicate", freshnessById.get(row.id) === "changed" && "changed"])),
    ...(data.boundaries?.uncovered ?? []).map((row) => call(row, ["uncovered"])),
  ].sort((a, b) => Math.sign(b.faults.length) - Math.sign(a.faults.length));
}

function contractsView(parameters) {
  const calls = allCalls();
  const connected = new Set(calls.flatMap((call) => [call.from, call.to]));
  const alone = [...partyNames].filter(([key]) => !connected.has(key)).map(([, name]) => name);
  return [
    heading("Contracts", "Live contracts, and calls in the code that have none. Arrows run from caller to callee."),
    gaps("contracts", "boundaries", "freshness", "changes"),
    [data.contracts, data.boundaries, data.freshness, data.changes].map((part) => notes(part?.notes)),
    data.contracts && listing({
      view: "contracts", parameters, noun: "call", items: calls,
      textOf: (call) => [call.id, partyName(call.from), partyName(call.to), call.signature, call.operation].join("\n"),
      facets: [
        { name: "component", label: "Component", valuesOf: (call) => distinct([call.from, call.to]), wordFor: (key) => partyName(key) ?? key },
        { name: "fault", label: "Fault", valuesOf: (call) => call.faults.map(stateWord) },
      ],
      draw: (page, found) => [
        contractMap(found),
        h("table.calls.stacks", tableHead("Contract", "Caller → callee", "Signature", "State"), h("tbody", page.map(callRow))),
      ],
    }),
    alone.length > 0 && h("p.note", `No known call leads to or from ${alone.join(", ")}.`),
  ];
}

function callRow(call) {
  const freshness = freshnessById.get(call.id);
  return h("tr",
    h("td", call.id ? rowLink(call.id) : h("span.muted", "none")),
    h("td", partyName(call.from), " → ", partyName(call.to)),
    h("td.mono", shorten(call.signature ?? call.operation ?? "", 160),
      call.sites?.map((site) => h("p.muted", site)), call.more > 0 && h("p.muted", `and ${number(call.more)} more`)),
    h("td",
      call.duplicate && h("div", h("a", { href: address("findings", { id: call.duplicate }) }, state("duplicate"))),
      isBroken(call.id) && h("div", state("breaking")),
      !call.id && state("uncovered"),
      freshness && freshness !== "unexamined" && state(freshness)));
}
