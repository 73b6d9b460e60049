// Starts the page: keys, the theme and printing.

const THEMES = ["system", "light", "dark"];

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input[type=search]")) {
    if (["Enter", "ArrowDown"].includes(event.key) && !event.isComposing) moveRow(event, 1);
  } else if (event.target.matches("select, input[type=text]")) {
    return;
  } else if (event.key === "/") {
    event.preventDefault();
    focusSearch();
  } else if (event.key === "j" || event.key === "k") {
    moveRow(event, event.key === "j" ? 1 : -1);
  }
}

function focusSearch() {
  const focus = () => document.querySelector("input[type=search]")?.select();
  if (document.querySelector("input[type=search]") || !requirements.length) return focus();
  rememberPlace();
  history.pushState(null, "", address("requirements"));
  arrive();
  focus();
}

function moveRow(event, step) {
  event.preventDefault();
  const rows = [...document.querySelectorAll("main > :not([hidden]) :is([data-row], .steps h3 a)")].filter((row) => row.checkVisibility());
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  rows.filter((row) => document.activeElement.compareDocumentPosition(row) & side).at(step > 0 ? 0 : -1)?.focus();
}

function nextTheme({ target }) {
  const { dataset } = document.documentElement;
  dataset.theme = THEMES[(THEMES.indexOf(dataset.theme ?? "system") + 1) % THEMES.length];
  target.textContent = `Theme: ${dataset.theme}`;
}

// Paper cannot be clicked, so lists grow and folds open. Folds hold lists, hence twice.
function unfold() {
  for (const selector of [".paged", "details", ".body .paged"]) {
    for (const element of document.querySelectorAll(`#view ${selector}`)) {
      element.dispatchEvent(new Event("expand"));
      if (selector === "details") element.open = true;
    }
  }
}

document.documentElement.classList.add("scripted");
document.getElementById("skip").addEventListener("click", () => shownHeading().focus());
document.getElementById("theme").addEventListener("click", nextTheme);
for (const plain of document.querySelectorAll(".steps .command")) plain.replaceWith(command(plain.textContent));
addEventListener("keydown", onKey);
addEventListener("beforeprint", unfold);
addEventListener("afterprint", showAddress);
startRouter();
