/** Make an element. Strings become text nodes, so users' text is never read as markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const counted = (number) => number.toLocaleString("en");
