// What the reader did to a view, kept for each entry of the history so that Back finds it as it was left.

const memories = new Map();
let memory = new Map();

const recall = (key, otherwise) => memory.get(key) ?? otherwise;
const remember = (key, value) => void memory.set(key, value);

// Implements: SW-REQ-823
function enterHistoryEntry() {
  const { entry = `${Date.now()}/${memories.size}`, kept = [] } = history.state ?? {};
  if (!memories.has(entry)) memories.set(entry, new Map(kept));
  memory = memories.get(entry);
  history.replaceState({ entry }, "");
}

// A reload ends the script, and keeps the entry's state.
const keepForReload = () => history.replaceState({ ...history.state, kept: [...memory] }, "");

// A fold whose content is drawn when it first opens. Printing opens folds too, and that is not remembered.
function fold(selector, key, summary, body, content, isOpen = false) {
  const draw = () => body.hasChildNodes() || setChildren(body, content());
  const open = recall(`open ${key}`, isOpen);
  const details = h(selector, { open, ontoggle: draw, onexpand: draw }, summary, body);
  summary.addEventListener("click", () => remember(`open ${key}`, !details.open));
  if (open) draw();
  return details;
}
