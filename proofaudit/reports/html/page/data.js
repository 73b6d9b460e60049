// The audit's data, indexed. Ids and paths are users' text, so they are keys of Maps only.

const data = JSON.parse(document.getElementById("data").textContent);

const asMap = (object) => new Map(Object.entries(object ?? {}));

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

const EMPTY_REQUIREMENT = {
  level: "", status: "", title: "", text: "", rationale: "", component: "",
  parents: [], children: [], crossLinks: [], criteria: [], fields: [], history: [],
};
const NO_LINKS = { implements: [], verifies: [], documents: [] };

const items = data.requirements.map((row) => ({ ...EMPTY_REQUIREMENT, ...row }));
// Known issues, risks and problem reports have pages, but no place in the matrix or in coverage.
// Nor have the items of other repositories.
const requirements = items.filter((r) => !r.isRecord);
const requirementById = new Map(items.map((r) => [r.id, r]));
// Another tool's file may hold many items, and then stands for none.
const requirementByPath = new Map([...groupBy(items, (r) => [r.path])].map(([path, all]) => [path, all.length === 1 && all[0]]));
const predecessors = groupBy(requirements, (r) => (r.replacement ? [r.replacement] : []));
const findingsByRequirement = groupBy(data.findings, (finding) => finding.requirements);
const findingById = new Map(data.findings.map((finding) => [finding.id, finding]));
const followersById = groupBy(data.findings, (finding) => finding.follows);
const citationsByFinding = groupBy(data.citations?.rows ?? [], (citation) => citation.findings ?? []);
const citationsByFile = groupBy(data.citations?.rows ?? [], (citation) => [citation.file]);
const checkDescriptions = asMap(data.checks);
const sourceLines = asMap(data.sources);
const linksById = asMap(data.links);
const resultsById = asMap(data.results?.of);
const coverageById = asMap(data.coverage?.of);
const reviewsById = asMap(data.reviews);
const changesById = asMap(data.changes?.of);
const freshnessById = asMap(data.freshness?.of);

const distinct = (items) => [...new Set(items)];
const idsOf = (members = []) => members.map((r) => r.id);
const linksOf = (r) => linksById.get(r.id) ?? NO_LINKS;
const findingsOf = (r) => findingsByRequirement.get(r.id) ?? [];
const targetOf = ([path, , symbol]) => (symbol ? `${path}:${symbol}` : path);
const isClosed = (id) => Boolean(requirementById.get(id)?.closed);
const childrenOf = (r) => [...r.children].sort((a, b) => isClosed(a) - isClosed(b));
