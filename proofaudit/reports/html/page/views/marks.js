// What is wrong with a call, as the marks that its row and its edge both show.

const markOfCheck = asMap(data.contracts?.marks);
const GRAVITY = ["error", "warning", "info", "waived", "known"];
const byGravity = (a, b) => GRAVITY.indexOf(a.tone) - GRAVITY.indexOf(b.tone);
const hasChange = (id, verdict) => changesById.get(id)?.some(([state]) => state === verdict);

// A mark has a `kind`, which gives its sign and word, and a `tone`, which gives its colour.
function markOf(finding, id) {
  const isFault = ["error", "warning"].includes(finding.state) && !finding.unseen;
  let kind = (isFault && markOfCheck.get(finding.check)) || (finding.unseen ? "unseen_by_check" : finding.state);
  // That check also reports what was never reviewed.
  if (kind === "changed" && freshnessById.get(id) !== kind) kind = freshnessById.get(id) === "never_reviewed" ? "unreviewed" : finding.state;
  // This one also reports what it cannot decide.
  if (kind === "breaking" && hasChange(id, "undecided") && !hasChange(id, "breaking")) kind = "undecided";
  return { kind, tone: finding.state, finding };
}

// Implements: SW-REQ-820
function marksOf(id) {
  const marks = (findingsByRequirement.get(id) ?? []).map((finding) => markOf(finding, id));
  // These two are known even where their checks did not run.
  for (const [kind, tone, holds] of [["breaking", "error", hasChange(id, "breaking")], ["changed", "warning", freshnessById.get(id) === "changed"]]) {
    if (holds && !marks.some(({ finding }) => markOfCheck.get(finding?.check) === kind)) marks.push({ kind, tone });
  }
  return marks.sort(byGravity);
}

// The gravest of each kind.
const distinctMarks = (marks) => [...groupBy([...marks].sort(byGravity), (mark) => [mark.kind]).values()].map(([first]) => first);

const markLabel = ({ kind, tone }) =>
  h("span.state", { class: tone }, h("i", { "aria-hidden": "true" }, stateSign(kind)), stateWord(kind));
