// Commands to copy.

const shellWord = (text) => (/^[\w.,:/@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

const commandsIn = (fix) => [...fix.matchAll(/`(proof [^`\n]+)`/g)].map((match) => match[1]);

function command(text) {
  const code = h("code", text);
  const button = h("button", { onclick: copy }, "Copy");

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    announce(button.textContent);
    setTimeout(() => (button.textContent = "Copy"), 2000);
  }

  return h("div.command", code, button);
}
