// Builds elements. A string is only ever a text node, so nothing is parsed as markup.

const LONGEST_NOTE = 400;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

// h("a.quiet", {href}, "text"). The attributes may be left out; false and null children are.
function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = fill(create(tag), attributes, rest);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);
const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

function setChildren(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

const heading = (title, ...lead) =>
  h("header.heading", h("h1", { tabindex: -1 }, title), lead.length > 0 && h("p.muted", lead));

const section = (title, count, ...content) =>
  h("section", h("h2", title, count > 0 && h("span.count", number(count))), content);

const tableHead = (...titles) => h("thead", h("tr", titles.map((x) => h("th", { scope: "col" }, x))));

const scroller = (label, content) =>
  h("div.scrolls", { tabindex: 0, role: "group", "aria-label": label }, content);

const gaps = (...parts) => parts.map((part) => data.gaps[part] && h("p.gap", data.gaps[part]));
const notes = (texts = []) => texts.map((text) => (text.length <= LONGEST_NOTE
  ? h("p.note", prose(text))
  : fold("details.note", text, h("summary", prose(shorten(text, 120), String)), h("p"), () => prose(text))));

function announce(text) {
  document.getElementById("announcer").textContent = text;
}
