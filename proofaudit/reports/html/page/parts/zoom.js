// A window on a picture. The picture starts out fitted to it, and can be zoomed and dragged.

const ZOOM = { step: 1.4, least: 0.25, most: 8, drag: 4 };

function zoomable(label, drawing, [width, height]) {
  const pane = h("div.pane", { tabindex: 0, role: "group", "aria-label": label }, h("div.canvas", drawing));
  const key = `zoom ${width} ${height}`;
  let zoom = recall(key, 1);
  let hasDragged = false;
  pane.style.setProperty("--width", `${width}px`);
  pane.style.setProperty("--ratio", width / height);

  function apply() {
    pane.style.setProperty("--zoom", zoom);
    pane.classList.toggle("zoomed", zoom > 1);
  }

  // The point under the pointer, or else the middle of what is on the screen, stays where it is.
  function zoomTo(wanted, pointer) {
    const [frame, before] = [pane, drawing].map((element) => element.getBoundingClientRect());
    const x = pointer?.clientX ?? (frame.left + frame.right) / 2;
    const y = pointer?.clientY ?? (Math.max(frame.top, 0) + Math.min(frame.bottom, innerHeight)) / 2;
    zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
    remember(key, zoom);
    apply();
    const after = drawing.getBoundingClientRect();
    const grown = after.width / before.width;
    pane.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  function drag(start) {
    hasDragged = false;
    if (start.pointerType !== "mouse" || start.button) return;
    const [left, top, stop] = [pane.scrollLeft, pane.scrollTop, new AbortController()];
    addEventListener("pointermove", ({ clientX, clientY }) => {
      hasDragged ||= Math.hypot(clientX - start.clientX, clientY - start.clientY) > ZOOM.drag;
      pane.scrollTo(left + start.clientX - clientX, top + start.clientY - clientY);
    }, { signal: stop.signal });
    addEventListener("pointerup", () => stop.abort(), { signal: stop.signal });
  }

  const moves = new Map([["+", () => zoom * ZOOM.step], ["=", () => zoom * ZOOM.step], ["-", () => zoom / ZOOM.step], ["0", () => 1]]);
  fill(pane, {
    onpointerdown: drag,
    ondragstart: (event) => event.preventDefault(),
    onclick: (event) => hasDragged && event.detail > 0 && event.preventDefault(),
    onkeydown: (event) => !event.ctrlKey && !event.metaKey && moves.has(event.key) && zoomTo(moves.get(event.key)()),
    onscroll: () => pane.isConnected && remember(`${key} at`, [pane.scrollLeft, pane.scrollTop]),
  }, []);
  // A plain wheel scrolls the page. Browsers report a pinch as the wheel with Control.
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomTo(zoom * Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), event);
  }, { passive: false });
  apply();
  queueMicrotask(() => pane.scrollTo(...recall(`${key} at`, [0, 0])));

  const button = (text, name, move) => h("button", { "aria-label": name, title: name, onclick: () => zoomTo(moves.get(move)()) }, text);
  return h("div.zoomable", h("div.zoom", button("−", "Zoom out", "-"), button("+", "Zoom in", "+"), button("Fit", "Fit", "0")), pane);
}
