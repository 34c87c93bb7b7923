// The keyboard and the focus. Keys with Ctrl, Alt or Meta, and Shift+Enter, go to the notebook.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NOTHING_SELECTED = "nothing is selected. Click it, or press Space on it, and then press Enter";

function isPlain(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
}

// A notebook would take a letter or a digit as a command, such as "cut this cell".
function isOwnKey(event) {
  if (event.key?.length === 1) return !(event.ctrlKey || event.metaKey || event.altKey);
  return isPlain(event) && (event.key in ARROWS || /^(Enter|Escape|Delete|Backspace)$/.test(event.key));
}

// The nearest cell in a direction. At the edge of a picture, the next one in reading order.
function cellTowards(root, from, [right, down]) {
  const centre = (cell) => {
    const box = cell.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  let [nearest, least] = [null, Infinity];
  for (const cell of from.closest("svg").querySelectorAll(FOCUSABLE)) {
    const [u, v] = centre(cell);
    const ahead = (u - x) * right + (v - y) * down;
    const aside = Math.abs((u - x) * down + (v - y) * right);
    if (ahead > 4 && aside < 3 * ahead && ahead + 3 * aside < least) [nearest, least] = [cell, ahead + 3 * aside];
  }
  const all = [...root.querySelectorAll(`.nb-live ${FOCUSABLE}`)];
  return nearest ?? all.at((all.indexOf(from) + right + down) % all.length);
}

function stepFocus(root, from, step) {
  if (from.matches(FOCUSABLE)) return cellTowards(root, from, step)?.focus();
  const buttons = [...root.querySelectorAll("button:enabled:not([hidden])")];
  buttons.at((buttons.indexOf(from) + step[0] + step[1]) % buttons.length).focus();
}

function escape(board) {
  if (board.selection || board.pointed) return board.select(null);
  const outside = board.root.parentElement?.closest(".jp-Cell, [tabindex]");
  outside ? outside.focus() : board.root.getRootNode().activeElement?.blur();
}

function onKey(board, event) {
  const { key, target } = event;
  if (!isOwnKey(event)) return;
  event.stopPropagation();
  if (key === "Escape") return escape(board);
  if (target.matches("select, input[type=text]")) return;
  if (key in ARROWS) {
    stepFocus(board.root, target, ARROWS[key]);
  } else if (key === " " && target.matches(FOCUSABLE)) {
    if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (key === "Enter" && !target.matches("button:not(.nb-move, .nb-play)")) {
    if (!event.repeat && !board.playShown()) board.complain(NOTHING_SELECTED);
  } else if (!event.repeat) {
    return;
  }
  event.preventDefault();
}

function listen(board, signal) {
  const { root } = board;
  root.addEventListener("keydown", (event) => onKey(board, event), { signal });
  // A browser makes a click of Shift+Enter on a button, but that key is meant for the notebook.
  const dropClickOfShortcut = (event) => event.detail === 0 && !isPlain(event) && event.stopPropagation();
  root.addEventListener("click", dropClickOfShortcut, { signal, capture: true });
  // Notebook 7 and older versions of JupyterLab see a key first. They leave it only if the element
  // that has the focus, and not just a parent of it, has this attribute.
  const claim = (event) => {
    if (root.contains(event.target)) event.target.toggleAttribute("data-lm-suppress-shortcuts", isOwnKey(event));
  };
  window.addEventListener("keydown", claim, { signal, capture: true });
}

// Runs `redraw`. If that removes what had the focus, its twin or a cell of the same part gets it.
function keepingFocus(root, redraw) {
  // In a shadow DOM, the document knows only that the focus is somewhere in the host.
  const active = root.getRootNode().activeElement;
  const hadFocus = root.contains(active);
  const part = hadFocus && active.closest(".nb-part");
  const name = hadFocus && active.getAttribute("aria-label");
  redraw();
  if (!hadFocus || (root.contains(active) && !active.matches(":disabled, [hidden]"))) return;
  const near = part?.matches(".nb-live") ? part : (root.querySelector(".nb-live") ?? root);
  const cells = [...near.querySelectorAll(FOCUSABLE)];
  // Only a player who was typing is given a field, since a field opens a phone's keyboard.
  const field = active.matches("input[type=text]") && (part.querySelector("input[type=text]") ?? near.querySelector("input[type=text]"));
  (field || cells.find((cell) => cell.getAttribute("aria-label") === name) || cells[0] || root).focus({ preventScroll: true });
}
