// Shows the view that the address names: #/view, #/view?filters or #/requirement/ID.

const VIEWS = new Map(Object.entries({
  findings: findingsView,
  requirements: requirementsView,
  requirement: requirementView,
  coverage: coverageView,
  matrix: matrixView,
  contracts: contractsView,
  mirrors: mirrorsView,
  citations: citationsView,
}));
const pageTitle = document.title;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Implements: SW-REQ-424
function showAddress() {
  const [, name = "", subject = "", query = ""] = /^#\/([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const [overview, view] = ["overview", "view"].map((id) => document.getElementById(id));
  const draw = VIEWS.get(name);
  overview.hidden = Boolean(draw);
  view.hidden = !draw;
  setChildren(view, draw?.(new URLSearchParams(query), decoded(subject)));
  const tab = address(name === "requirement" ? "requirements" : draw ? name : "");
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  document.title = draw ? `${shownHeading().textContent} · ${pageTitle}` : pageTitle;
}

const shownHeading = () => document.querySelector("main > :not([hidden]) h1");

// Filters replace the address, so that Back leaves the view in one step.
function replaceAddress(hash) {
  try {
    history.replaceState(history.state, "", hash);
  } catch {
    // Safari limits how often; the list is right all the same.
  }
}

const stops = () => [...document.querySelectorAll("main > :not([hidden]) :is(a, summary, [data-row])")];

function rememberPlace() {
  remember("scroll", scrollY);
}

function arrive() {
  enterHistoryEntry();
  showAddress();
  (stops()[recall("stop", -1)] ?? shownHeading()).focus({ preventScroll: true });
  scrollTo(0, recall("scroll", 0));
}

function startRouter() {
  // The browser would scroll before the view is drawn.
  history.scrollRestoration = "manual";
  enterHistoryEntry();
  showAddress();
  scrollTo(0, recall("scroll", 0));
  addEventListener("hashchange", () => {
    rememberPlace();
    arrive();
  });
  addEventListener("click", ({ target }) => remember("stop", stops().indexOf(target.closest("a"))));
  addEventListener("beforeunload", () => {
    rememberPlace();
    keepForReload();
  });
}
