// One part of a position: its picture, the moves that fit the selection, and fields to type in.
// The picture is Python's SVG. All that is known of it here is that some groups carry a cell.

const PICKABLE = "[data-cell]:not(.nb-gone)";
const FOCUSABLE = `${PICKABLE}[aria-label]`;
// A picture shrinks this far to fit a narrow board, and then scrolls.
const SMALLEST_SCALE = 0.72;

function makePart(board, number) {
  const caption = make("div", "nb-caption");
  const picture = make("div", "nb-picture", { onclick: (event) => clickCell(board, number, event) });
  const play = button("nb-play", () => board.playShown(), "Play");
  const listAll = button("", () => board.select(number, []), "List all moves");
  const refusal = make("span", "");
  const menu = make("div", "nb-menu", { role: "group", ariaLabel: "Moves" });
  const form = makeForm(board, number);
  const actions = make("div", "nb-line", {}, play, listAll, refusal);
  const element = make("div", "nb-part", { role: "group" }, caption, picture, actions, menu, form.element);

  function update() {
    const { shown, selection } = board;
    const part = shown.parts[number];
    const live = part.live && shown.canMove && board.connected;
    const isMine = selection?.part === number;
    const listed = isMine ? board.menu() : null;
    const move = board.shownMove();
    const error = board.errorPart === number ? shown.error : "";
    element.ariaLabel = part.caption;
    element.classList.toggle("nb-live", live);
    refill(caption, [part.caption, part.how, part.omitted], () => [make("strong", "", {}, part.caption), ` · ${part.how} ${part.omitted}`]);
    showPicture(picture, part.svg);
    markCells(picture, live, {
      "nb-picked": isMine ? selection.cells : [],
      "nb-lit": move?.part === number ? move.lit : [],
      "nb-latest": part.last,
      "nb-starred": shown.stars.filter(([at]) => at === number).map(([, cell]) => cell),
    });
    play.textContent = move?.part === number ? `Play: ${move.label}` : "Play";
    play.disabled = !live || !(move ? move.part === number : isMine && !listed);
    listAll.disabled = !live;
    refill(refusal, [error, listed?.refusal], () => [warning(error || listed?.refusal)]);
    const moves = listed?.moves.length > 1 || listed?.more ? listed.moves : [];
    refill(menu, [moves, listed?.more], () => [
      ...moves.map((each, index) => moveButton(board, "play", index, each)),
      listed?.more && button("", () => board.select(number, selection.cells, 2 * selection.length), "More…"),
    ]);
    form.update();
  }
  return { element, update };
}

function showPicture(picture, source) {
  if (picture.source === source) return;
  const { scrollLeft } = picture;
  // Python has escaped all the text in it.
  picture.innerHTML = picture.source = source;
  const svg = picture.firstElementChild;
  svg.setAttribute("role", "group");
  svg.querySelector("title").remove();
  svg.style.minWidth = `${SMALLEST_SCALE * svg.getAttribute("width")}px`;
  picture.scrollLeft = scrollLeft;
  picture.querySelectorAll(FOCUSABLE).forEach((cell, index) => {
    cell.setAttribute("role", "button");
    cell.setAttribute("tabindex", index ? -1 : 0);
  });
}

// `marks` has the cells that get each class.
function markCells(picture, live, marks) {
  picture.querySelectorAll(".nb-star").forEach((star) => star.remove());
  for (const cell of picture.querySelectorAll("[data-cell]")) {
    const has = (name) => marks[name].includes(Number(cell.dataset.cell));
    for (const name in marks) cell.classList.toggle(name, has(name));
    if (!cell.matches(FOCUSABLE)) continue;
    cell.setAttribute("aria-pressed", has("nb-picked"));
    cell.setAttribute("aria-disabled", !live);
    if (has("nb-starred")) addStar(cell);
  }
}

function addStar(cell) {
  const box = cell.querySelector("rect");
  if (!box) return;
  const star = document.createElementNS("http://www.w3.org/2000/svg", "text");
  star.setAttribute("class", "nb-star");
  star.setAttribute("x", box.x.baseVal.value + box.width.baseVal.value - 4);
  star.setAttribute("y", box.y.baseVal.value + 10);
  star.textContent = "★";
  cell.parentNode.append(star);
}

function clickCell(board, number, event) {
  const cell = event.target.closest(PICKABLE);
  if (!cell?.closest(".nb-live") || event.detail > 2) return;
  event.currentTarget.querySelector(`${FOCUSABLE}[data-cell="${cell.dataset.cell}"]`)?.focus({ preventScroll: true });
  const index = Number(cell.dataset.cell);
  const isSecondClick = event.detail === 2;
  if (!isSecondClick || !board.isSelected(number, index)) board.toggle(number, index);
  if (isSecondClick) board.playCell(index);
}

// A listed move. Pointing at it, or giving it the focus, makes it the one that Enter plays.
function moveButton(board, action, index, move) {
  const show = () => board.show(action, index);
  const element = button("nb-move", (event) => {
    // The second click of a double click would land on a move of the next position.
    if (event.detail > 1) return;
    show();
    board.playShown();
  }, `${move.star ? "★ " : ""}${move.label}`);
  element.dataset.move = `${action} ${index}`;
  return Object.assign(element, { onmousemove: show, onfocus: show });
}

// All the forms of a scene have the same fields, so one list chooses among them.
function makeForm(board, number) {
  const element = make("div", "nb-line nb-form");
  // The key of the form that the player chose. It follows a heap from move to move.
  let chosen = null;

  function fields(forms) {
    const options = forms.map((form) => new Option(form.title, form.key, false, form.key === chosen));
    const which = make("select", "", { ariaLabel: "Where", onchange: () => (chosen = which.value) }, ...options);
    const inputs = forms[0].labels.map(() => make("input", "", {
      type: "text",
      onkeydown: (event) => event.key === "Enter" && isPlain(event) && !event.repeat && submit(),
    }));
    function submit() {
      if (!board.shown.canMove) return;
      chosen = which.value;
      board.send({ action: "type", part: number, form: which.selectedIndex, texts: inputs.map((input) => input.value) });
    }
    return [
      forms.length > 1 && which,
      ...inputs.map((input, index) => make("label", "", {}, forms[0].labels[index], input)),
      button("", submit, "Play typed"),
    ];
  }

  // The fields stay while the computer thinks, so that they keep the focus.
  function update() {
    const { forms, live } = board.shown.parts[number];
    const isOpen = live && board.connected && forms.length > 0;
    refill(element, [isOpen, board.shown.version], () => (isOpen ? fields(forms) : []));
  }
  return { element, update };
}
