// Commands to copy, with a field for each word that only the reader can give.

const STAND_IN = /^(ID|DUP|KEEP|REV|BASE|NAME|ROW|CASE|PATH|FILE|DIR|COMMAND)$/;
const SIGNATURE = new Map([["--by", "Your name"], ["--reason", "Reason"]]);
let author = "";

const shellWord = (text) => (/^[\w.,:/@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const shellWords = (line) => line.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [];
const commandsIn = (fix) => [...fix.matchAll(/`(proof [^`\n]+)`/g)].map((match) => match[1]);

// Its words as they are quoted, with {name, label} for each that is to be filled in.
function commandParts(line) {
  const words = shellWords(line);
  if (words[1] === "waive" && !words.includes("--expires")) words.push("--expires", '"…"');
  const parts = words.flatMap((word, index) => {
    if (words[index + 1] === '"…"' && SIGNATURE.has(word)) return [];
    if (word !== '"…"') return STAND_IN.test(word) && !requirementById.has(word) ? { name: word, label: word } : word;
    const option = words[index - 1];
    return SIGNATURE.has(option) ? [] : { name: option, label: option.replace(/^-+/, "") };
  });
  if (data.signed.some((name) => line.startsWith(`proof ${name} `) || line === `proof ${name}`)) {
    const options = [...SIGNATURE].filter(([name]) => !parts.includes(name)).map(([name, label]) => ({ name, label, isOption: true }));
    parts.splice(parts.includes("--") ? parts.indexOf("--") : parts.length, 0, ...options);
  }
  return parts;
}

// Implements: SW-REQ-822
// The lines share their fields. What is typed is remembered under `key`.
function command(lines, key = lines) {
  const parsed = [lines].flat().map(commandParts);
  const blanks = new Map(parsed.flat().filter((part) => part.name).map((part) => [part.name, part]));
  const inputs = new Map([...blanks.keys()].map((name) => [name, h("input", {
    type: "text", name, autocomplete: "off", placeholder: name === "--expires" && "YYYY-MM-DD", oninput: typed, onrefresh: show,
    value: name === "--by" ? author : recall(`${name} ${key}`, ""),
  })]));
  const code = h("code");
  const button = copyButton(code);
  const valueOf = ({ name }) => inputs.get(name).value.trim();

  // An author or a reason that is left out is asked for in the terminal.
  function spelled(part) {
    if (!part.name) return part;
    if (!valueOf(part)) return part.isOption ? [] : part.label.toUpperCase();
    return [...(part.isOption ? [part.name] : []), shellWord(valueOf(part))];
  }

  function show() {
    code.textContent = parsed.map((parts) => parts.flatMap(spelled).join(" ")).join("\n");
    button.disabled = [...blanks.values()].some((part) => !part.isOption && !valueOf(part));
  }

  function typed({ target }) {
    if (target.name === "--by") signEverywhere(target.value);
    else remember(`${target.name} ${key}`, target.value);
    show();
  }

  show();
  return h("div.runnable",
    blanks.size > 0 && h("div.blanks", [...blanks].map(([name, { label }]) => h("label", label, inputs.get(name)))),
    h("div.command", code, button));
}

function signEverywhere(name) {
  author = name;
  for (const input of document.querySelectorAll('input[name="--by"]')) {
    if (input.value !== name) input.value = name;
    input.dispatchEvent(new Event("refresh"));
  }
}
