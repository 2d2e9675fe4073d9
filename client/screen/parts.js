/** Makes an element with a class of screen.css. @param {string} name @param {...(Node | string)} children */
export function part(name, ...children) {
  const element = document.createElement("div");
  element.className = `screen-${name}`;
  element.append(...children);
  return element;
}
