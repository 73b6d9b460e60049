// Words, signs and links that every view shares.

// A state always has a sign and a word, and never only a colour.
const STATES = new Map(Object.entries({
  error: ["✗", "error"],
  warning: ["⚠", "warning"],
  info: ["i", "info"],
  waived: ["−", "waived"],
  known: ["−", "known"],
  passed: ["✓", "passed"],
  failed: ["✗", "failed"],
  skipped: ["−", "skipped"],
  no_result: ["?", "no result"],
  directly: ["✓", "directly"],
  through_children: ["↓", "through children"],
  not_needed: ["−", "not needed"],
  missing: ["✗", "missing"],
  duplicate: ["=", "duplicate"],
  uncovered: ["?", "uncovered"],
  unresolved: ["∅", "unknown operation"],
  unreviewed: ["R", "never reviewed"],
  unused: ["○", "unused"],
  unwitnessed: ["W", "no witness"],
  unseen_by_check: ["…", "could not look"],
  wrong: ["✗", "wrong or in doubt"],
  changed: ["Δ", "stale"],
  current: ["✓", "reviewed"],
  never_reviewed: ["−", "never reviewed"],
  unexamined: ["−", "no files to review"],
  moved: ["→", "moved"],
  edited: ["Δ", "edited since"],
  unchanged: ["=", "unchanged"],
  unknown: ["?", "drift unknown"],
  breaking: ["!", "breaking"],
  undecided: ["?", "may break"],
  compatible: ["✓", "compatible"],
  accepted: ["−", "accepted"],
  ported: ["✓", "ported"],
  unported: ["✗", "unported"],
  drifted: ["Δ", "drifted"],
  dropped: ["−", "dropped"],
  new_only: ["+", "mirrors nothing"],
  suspect: ["⚠", "suspect"],
}));

const stateWord = (name) => STATES.get(name)?.[1] ?? name;
const stateSign = (name) => STATES.get(name)?.[0] ?? "·";
const state = (name, word = stateWord(name)) =>
  h("span.state", { class: name }, h("i", { "aria-hidden": "true" }, stateSign(name)), word);

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const joined = (items, separator) => items.map((item, index) => [index > 0 && separator, item]);

function shorten(text, most) {
  const line = text.slice(0, 4 * most).replace(/\s+/g, " ");
  if (line.length <= most) return line;
  const space = line.lastIndexOf(" ", most - 1);
  return `${line.slice(0, space > most * 0.8 ? space : most - 1)}…`;
}

const summaryOf = (requirement, most) => shorten(requirement.title || requirement.text, most);

function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return `#/${view}${String(query) && "?"}${query}`;
}

const requirementAddress = (id) => `#/requirement/${encodeURIComponent(id)}`;

function idLink(id) {
  const found = requirementById.get(id);
  if (!found) return h("span.id.dangling", id, " (no such requirement)");
  const attributes = { href: requirementAddress(id), title: summaryOf(found, 200) };
  return h(found.closed ? "a.id.closed" : "a.id", attributes, id);
}

// A bare number or word is left alone, even where it is some requirement's id.
const isMention = (word) => requirementById.has(word) && /[a-z]/i.test(word) && /[\d_#~-]/.test(word);

// Implements: SW-REQ-829
const withLinks = (text) =>
  text.split(/(\w+(?:[.#~-]\w+){0,12})/).reduce((parts, word) => {
    if (isMention(word)) parts.push(idLink(word), "");
    else parts[parts.length - 1] += word;
    return parts;
  }, [""]);

// Backticks make code, and ids make links. Nothing else is markup.
const prose = (text, plain = withLinks, code = String) =>
  text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", code(part)) : plain(part)));
