// Making elements. Text only ever enters the page as text nodes.

function make(tag, className, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(properties)) {
    // As a property, a handler that happened to return false would cancel its event.
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element[name] = value;
  }
  element.append(...children.filter((child) => child));
  return element;
}

function button(className, onclick, text) {
  return make("button", `nb-button ${className}`, { type: "button", onclick }, text);
}

// Fills an element again only if `data` has changed, so that a redraw loses no click, focus or text.
function refill(element, data, children) {
  const key = JSON.stringify(data);
  if (element.filledFrom === key) return;
  element.filledFrom = key;
  element.replaceChildren(...children().filter((child) => child));
}

function warning(text) {
  return text && make("span", "nb-error", { role: "alert" }, `⚠ ${text[0].toUpperCase()}${text.slice(1)}`);
}
