// The board: it shows the data that Python sends, and sends back what the player does.

const WAITING = "Waiting for the kernel. What you did is kept, and takes effect when it is free.";
const NOT_CONNECTED = "Not connected. Run this cell again to play.";
const HOW = "Select by a click, a tap or Space. Then Enter, or Play, plays the move shown. A double click plays that cell's own move. A dashed orange outline marks the last move.";
const HOW_TO_STOP = "Press Stop to play on without that.";
const PATIENCE_MS = 700;
const MOVES_PER_PAGE = 60;

function makeControls(board) {
  const sender = (action, value) => () => board.send({ action, value: value?.() });
  const undo = button("", sender("undo"), "Undo");
  const hints = make("input", "", { type: "checkbox", onchange: () => board.switchHints(hints.checked) });
  const players = make("select", "", { ariaLabel: "New game", onchange: sender("players", () => players.value) },
    new Option("You start", "you"), new Option("Computer starts", "computer"), new Option("Two players", "two"));
  const chances = [...new Set([0, 0.25, 0.5, 1, board.shown.mistakes])].sort((a, b) => a - b);
  const mistakes = make("select", "", { ariaLabel: "Computer's mistakes", onchange: sender("mistakes", () => mistakes.value) },
    ...chances.map((chance) => new Option(chance ? `${Math.round(100 * chance)}%` : "none", chance)));
  const mistakesLabel = make("label", "", {}, "Computer's mistakes", mistakes);
  const element = make("fieldset", "nb-line nb-controls", {}, undo, button("", sender("restart"), "Restart"),
    make("label", "", {}, hints, "Hints"), make("label", "", {}, "New game", players), mistakesLabel);

  function update() {
    const { shown } = board;
    element.disabled = !board.connected;
    // A switch that is still on its way keeps the setting that the player gave it.
    if (board.awaited) return;
    undo.disabled = !shown.canUndo;
    [hints.checked, players.value, mistakes.value] = [shown.hints, shown.players, shown.mistakes];
    mistakesLabel.hidden = shown.players === "two";
  }
  return { element, update };
}

function drawNews(board) {
  const { shown, connected, waiting, stopping } = board;
  const thinking = connected && shown.thinking;
  const thought = stopping ? `Stopping. That may take ${shown.secondsToStop} s.` : `${thinking} ${HOW_TO_STOP}`;
  const problem = board.complaint || (board.errorPart === undefined && shown.error) || shown.notice;
  return [
    make("div", "nb-line nb-turn", {},
      make("strong", `nb-status${shown.over ? " nb-over" : ""}`, {}, connected ? shown.status : NOT_CONNECTED),
      connected && make("span", "", {}, thinking ? thought : shown.reason),
      thinking && !stopping && button("", () => board.stop(), "Stop")),
    make("div", shown.misere ? "nb-goal nb-misere" : "nb-goal", {}, shown.goal),
    make("div", "nb-history", {}, warning(waiting ? WAITING : problem) || shown.last.join("\n") || "No move has been made."),
  ];
}

// Slides the line with the turn down a tall board, to the top of what is in view. Notebooks put an
// output in boxes that hide their overflow, where `position: sticky` does nothing.
function keepTurnInView(root, news, signal) {
  const observer = new IntersectionObserver((entries) => {
    const { isIntersecting, intersectionRect: seen } = entries.at(-1);
    const turn = news.firstElementChild;
    const top = Math.min(seen.top, seen.bottom - turn.offsetHeight);
    const slide = isIntersecting ? Math.max(0, top - news.getBoundingClientRect().top - turn.offsetTop) : 0;
    news.style.setProperty("--slide", `${slide}px`);
    news.classList.toggle("nb-slid", slide > 0);
  });
  // An observer reports once whenever it starts.
  const look = () => {
    observer.disconnect();
    observer.observe(root);
  };
  window.addEventListener("scroll", look, { signal, capture: true, passive: true });
  // A board in a frame does not hear the page around it scroll.
  const timer = setInterval(look, 300);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    observer.disconnect();
  });
}

// Only some hosts tell. Elsewhere, a kernel that is gone looks like one that is busy.
async function isConnected(model, id) {
  try {
    const manager = model.widget_manager;
    if (manager.kernel === null || manager.kernel?.status === "dead") return false;
    return (await manager.get_model(id)).comm_live !== false;
  } catch {
    return true;
  }
}

// What the player has selected, and which move Enter would play. It waits for no answer from Python.
const selecting = {
  // A part, the indexes of its cells in the order of the clicks, and how many moves to list.
  selection: null,
  // The listed move that was last pointed at, as an action and an index.
  pointed: null,

  isSelected(part, cell) {
    return this.selection?.part === part && this.selection.cells.includes(cell);
  },
  toggle(part, cell) {
    const before = this.selection?.part === part ? this.selection.cells : [];
    const kept = this.shown.parts[part].mostPicks === 1 ? [] : before;
    const cells = before.includes(cell) ? before.filter((other) => other !== cell) : [...kept, cell];
    this.select(cells.length ? part : null, cells);
  },
  select(part, cells, length = MOVES_PER_PAGE) {
    Object.assign(this, { selection: part === null ? null : { part, cells, length }, pointed: null, complaint: "", errorPart: null });
    if (this.selection) this.send({ action: "select", ...this.selection });
    this.draw();
  },
  // Python drops the cells that a later click did not fit with, and the hints may have gone.
  catchUp() {
    const { shown: { menu }, selection, pointed } = this;
    if (menu && menu.part === selection?.part && String(menu.clicked) === String(selection.cells)) selection.cells = menu.cells;
    if (pointed?.action === "hint" && !this.shownMove()) this.pointed = null;
  },
  switchHints(value) {
    if (this.pointed?.action === "hint") this.pointed = null;
    this.send({ action: "hints", value });
    this.draw();
  },
  // Python's list for the selection, once it has come.
  menu() {
    const { shown: { menu }, selection } = this;
    return menu && menu.part === selection?.part && String(menu.cells) === String(selection.cells) ? menu : null;
  },
  show(action, move) {
    if (this.pointed?.action === action && this.pointed.move === move) return;
    this.pointed = { action, move };
    this.draw();
  },
  shownMove() {
    const { action, move } = this.pointed ?? { move: 0 };
    return (action === "hint" ? this.shown.winning : this.menu()?.moves)?.[move];
  },
  // Returns whether there was anything to play.
  playShown() {
    if (!this.selection && !this.shownMove()) return false;
    this.send({ action: "play", ...this.selection, ...this.pointed });
    return true;
  },
  playCell(cell) {
    this.send({ action: "play", ...this.selection, cell });
  },
  complain(complaint) {
    if (this.shown.canMove) this.complaint = complaint;
    this.draw();
  },
};

function render({ model, el }) {
  const root = make("div", "nb-board tex2jax_ignore mathjax_ignore", { tabIndex: -1 });
  let timer = null;
  const board = Object.assign(Object.create(selecting), {
    root, shown: model.get("_shown"), connected: true, waiting: false, stopping: false, complaint: "",
    // The last message that has no answer yet, and the part that shows an error, if not the news.
    awaited: null, errorPart: null,
    send(message) {
      board.awaited = { ...message, version: board.shown.version, serial: Math.random() };
      root.ariaBusy = true;
      if (!board.shown.thinking) {
        timer ??= setTimeout(() => {
          board.waiting = true;
          board.draw();
        }, PATIENCE_MS);
      }
      model.send(board.awaited);
    },
    stop() {
      board.stopping = true;
      board.send({ action: "stop" });
      board.draw();
    },
    draw() {
      const { shown, connected, waiting, stopping, complaint, errorPart, pointed } = board;
      // The board never shrinks, or the page would scroll away from it.
      root.style.minHeight = `${root.getBoundingClientRect().height}px`;
      keepingFocus(root, () => {
        [controls, ...parts].forEach((section) => section.update());
        const told = [shown.status, shown.reason, shown.thinking, shown.last, shown.notice, shown.error];
        refill(news, [told, connected, waiting, stopping && shown.secondsToStop, complaint, errorPart === undefined], () => drawNews(board));
        refill(hints, [shown.hint, shown.winning], () => [shown.hint, ...shown.winning.map((move, index) => moveButton(board, "hint", index, move))]);
      });
      const chosen = pointed ? `${pointed.action} ${pointed.move}` : "play 0";
      root.querySelectorAll(".nb-move").forEach((move) => move.classList.toggle("nb-shown", move.dataset.move === chosen));
    },
  });
  const controls = makeControls(board);
  const news = make("div", "nb-news", { role: "status" });
  const parts = board.shown.parts.map((_, number) => makePart(board, number));
  const hints = make("div", "nb-line nb-hint");
  // The controls come first, so that nothing which changes size can move them.
  root.append(controls.element, news, ...parts.map((part) => part.element), hints, make("div", "nb-how", {}, HOW));

  function receive() {
    const shown = model.get("_shown");
    const hasMoved = shown.version !== board.shown.version;
    if (hasMoved) Object.assign(board, { selection: null, pointed: null, complaint: "" });
    board.shown = shown;
    board.catchUp();
    if (board.awaited && shown.serial === board.awaited.serial) {
      board.errorPart = board.awaited.version === shown.version ? board.awaited.part : undefined;
      clearTimeout(timer);
      [timer, board.awaited, board.waiting, board.stopping, root.ariaBusy] = [null, null, false, false, false];
    }
    board.draw();
    // Python thinks for a moment at a time, and only when asked.
    if (shown.thinking && !board.awaited) board.send({ action: "think" });
  }

  async function checkConnection() {
    const connected = await isConnected(model, board.shown.id);
    if (connected === board.connected) return;
    Object.assign(board, { connected, waiting: false });
    board.draw();
  }

  const still = `.nb-still-${board.shown.id}`;
  const hideStill = make("style", "", {}, `${still}, .jp-OutputArea-child:has(${still}):not(:has(.nb-board)) { display: none !important }`);
  const stop = new AbortController();
  const watch = setInterval(checkConnection, 500);
  listen(board, stop.signal);
  keepTurnInView(root, news, stop.signal);
  model.on("change:_shown", receive);
  root.ariaBusy = false;
  receive();
  el.append(root);
  document.head.append(hideStill);
  return () => {
    model.off("change:_shown", receive);
    stop.abort();
    clearInterval(watch);
    hideStill.remove();
  };
}

export default { render };
