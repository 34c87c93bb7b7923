// Draws the board from the data that Python sends, and sends back what the player does.
// Text only ever enters the page as text nodes.

function make(tag, className, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), { className }, properties);
  element.append(...children.filter((child) => child));
  return element;
}

// A control keeps its key from one drawing to the next, so that it can keep the focus.
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

function button(key, label, onclick, properties = {}) {
  return keyed(key, make("button", "nb-button", { type: "button", onclick, ...properties }, label));
}

function choice(key, label, value, options, send) {
  const select = make("select", "", { onchange: () => send({ action: key, value: select.value }) });
  select.append(...options.map(([value, text]) => new Option(text, value)));
  select.value = value;
  select.ariaLabel = label;
  return make("label", "", {}, label, keyed(key, select));
}

function field(key, label, submit) {
  const input = keyed(key, make("input", "", { type: "text", inputMode: "numeric" }));
  input.onkeydown = (event) => event.key === "Enter" && submit(input.value);
  const go = button(`${key} go`, "Play", () => submit(input.value));
  return make("div", "nb-line", {}, make("label", "", {}, label, input), go);
}

function face(item) {
  if (item.kind === "tile") return [item.label, make("small", "", {}, BigInt(item.number).toString())];
  if (!item.counters) return [item.label];
  const dots = Array.from({ length: item.counters }, () => make("i", ""));
  return [make("span", "nb-dots", {}, ...dots), item.label];
}

function spoken(item) {
  const noun = { tile: `letter ${BigInt(item.number)}:`, pin: "counter", heap: "heap of" };
  return `${noun[item.kind] ?? item.kind} ${item.label}${item.star ? ", winning" : ""}`;
}

function drawPart(part, number, menu, send) {
  const picked = new Set();
  const pick = (cells) => send({ action: "pick", part: number, cells });
  const remove = button(`remove ${number}`, "Remove selected", () => pick([...picked]), { disabled: true });

  function drawItem(item) {
    if (item.kind === "skip") return make("span", "nb-skip", {}, `… ${item.label} …`);
    if (item.kind === "gap") return make("span", `nb-item nb-gap${item.last ? " nb-last" : ""}`, {}, item.label);
    const className = `nb-item nb-${item.kind}${item.star ? " nb-star" : ""}`;
    const element = make("button", className, { type: "button", disabled: !part.live }, ...face(item));
    element.ariaLabel = spoken(item);
    if (item.kind === "pin") {
      element.ariaPressed = false;
      element.onclick = () => {
        if (!picked.delete(item.number)) picked.add(item.number);
        element.ariaPressed = picked.has(item.number);
        remove.disabled = picked.size === 0;
      };
    } else if (item.kind === "heap" || item.kind === "state") {
      const open = menu?.part === number && menu.heap === item.number;
      element.ariaExpanded = open;
      element.onclick = () => send({ action: open ? "close" : "open", part: number, heap: item.number });
    } else {
      element.onclick = () => pick([item.number]);
    }
    return keyed(`item ${number} ${item.number}`, element);
  }

  const has = (kind) => part.live && part.items.some((item) => item.kind === kind);
  const items = part.items.length ? part.items.map(drawItem) : [make("span", "nb-skip", {}, "empty")];
  const typed = (text) => send({ action: "type cells", part: number, text });
  return make(
    "div", "nb-part", { role: "group", ariaLabel: part.caption },
    make("div", "nb-items", {}, ...items),
    make("div", "nb-line", {}, make("span", "nb-caption", {}, part.caption), has("pin") && remove),
    has("skip") && field(`cells ${number}`, "Or pick by number", typed),
  );
}

function drawMenu(menu, send) {
  const moves = menu.moves.map((move, index) =>
    button(`move ${index}`, `${move.star ? "★ " : ""}${move.label}`, () => send({ action: "choose", index })));
  return make(
    "div", "nb-menu", { role: "group", ariaLabel: "Moves" },
    ...(moves.length ? moves : [make("span", "nb-skip", {}, "This one has no move.")]),
    menu.more && button("more", "More…", () => send({ action: "more" })),
    menu.typed && field("heaps", "Or type the sizes to leave", (text) => send({ action: "type heaps", text })),
  );
}

function drawControls(shown, send) {
  const players = [["you", "You start"], ["computer", "Computer starts"], ["two", "Two players"]];
  const chances = [...new Set([0, 0.25, 0.5, 1, shown.mistakes])].sort((a, b) => a - b);
  const mistakes = chances.map((chance) => [chance, chance ? `${Math.round(100 * chance)}%` : "none"]);
  const hints = make("input", "", { type: "checkbox", checked: shown.hints });
  hints.onchange = () => send({ action: "hints", value: hints.checked });
  return make(
    "div", "nb-line nb-controls", {},
    button("undo", "Undo", () => send({ action: "undo" }), { disabled: !shown.canUndo }),
    button("restart", "Restart", () => send({ action: "restart" })),
    choice("players", "New game", shown.players, players, send),
    shown.players !== "two" && choice("mistakes", "Computer's mistakes", shown.mistakes, mistakes, send),
    make("label", "", {}, keyed("hints", hints), "Hints"),
  );
}

function stepFocus(event, root) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const buttons = [...root.querySelectorAll("button:enabled")];
  if (step && buttons.includes(event.target)) {
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  }
}

function render({ model, el }) {
  const news = make("div", "nb-news", { role: "status" });
  const table = make("div", "");
  const root = make("div", "nb-board tex2jax_ignore mathjax_ignore", {}, news, table);
  // Without this, JupyterLab takes the keys for its own commands.
  root.dataset.lmSuppressShortcuts = "true";
  root.onkeydown = (event) => stepFocus(event, root);
  let lastAction = null;

  function draw() {
    const shown = model.get("_shown");
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.key;
    const send = (message) => {
      lastAction = message.action;
      root.ariaBusy = true;
      model.send({ ...message, version: shown.version });
    };
    root.ariaBusy = false;
    news.replaceChildren(
      make("div", "nb-line", {},
        make("strong", `nb-status${shown.over ? " nb-over" : ""}`, {}, shown.status),
        make("span", "nb-caption", {}, shown.rule)),
      make("div", "nb-history", {}, shown.last.join("  ") || "No move has been made."),
    );
    const parts = shown.parts.flatMap((part, number) =>
      [number > 0 && make("span", "nb-plus", {}, "+"), drawPart(part, number, shown.menu, send)]);
    table.replaceChildren(make(
      "div", "", {},
      make("div", "nb-parts", {}, ...parts),
      shown.menu && drawMenu(shown.menu, send),
      shown.hint && make("div", "nb-hint", {}, shown.hint),
      shown.error && make("div", "nb-error", { role: "alert" }, `⚠ ${shown.error}`),
      drawControls(shown, send),
    ));
    if (focused) {
      const first = lastAction === "open" ? ".nb-menu button" : `[data-key="${focused}"]:enabled`;
      const places = [first, ".nb-item:enabled", '[data-key="restart"]'];
      places.map((place) => root.querySelector(place)).find((found) => found).focus({ preventScroll: true });
    }
  }

  model.on("change:_shown", draw);
  draw();
  el.append(root);
  return () => model.off("change:_shown", draw);
}

export default { render };
