// A figure: curves on a ground line. Each has a button for its number, and a click on either cuts it.

function shape(tag, className, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) element.setAttribute(name, value);
  return element;
}

function drawFigure(context, item) {
  const { width, height, edges } = item;
  const layer = (className, ...shapes) => {
    const svg = shape("svg", className, { width, height: height + 6, "aria-hidden": true });
    svg.append(...shapes);
    return svg;
  };
  const standing = edges.filter((edge) => edge.standing);
  const traces = edges.filter((edge) => !edge.standing).map((edge) => shape("path", "nb-fallen", { d: edge.path }));
  const ground = shape("rect", "nb-ground", { y: height, width, height: 5, rx: 2 });
  const joints = standing.flatMap((edge) => edge.ends).map(([cx, cy]) => shape("circle", "nb-joint", { cx, cy, r: 4 }));
  const branches = standing.map((edge) => {
    const label = drawCell(context, { ...edge, kind: "edge" });
    Object.assign(label.style, { left: `${edge.at[0]}px`, top: `${edge.at[1]}px` });
    const reach = shape("path", "nb-reach", { d: edge.path });
    reach.onclick = (event) => event.detail <= 1 && label.click();
    return make("div", "nb-branch", {}, layer("", shape("path", "nb-curve", { d: edge.path }), reach), label);
  });
  const figure = make("div", "nb-figure", { role: "group", ariaLabel: item.label });
  figure.append(layer("", ground, ...traces), ...branches, layer("", ...joints));
  Object.assign(figure.style, { width: `${width}px`, height: `${height + 6}px` });
  return make("div", "nb-figure-frame", {}, figure);
}
