// Making the page's elements. Every string becomes a text node, so nothing in a link is markup.
"use strict";

/** An element, as in el("p.soft", {id: "x"}, "words"). Whatever is false or null is left out. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "classes") element.classList.add(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}

/** A button. Its `key` finds it again after a redraw, so that it keeps the keyboard's focus. */
function button(key, label, onclick, attributes = {}) {
  return el("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** Elements for the eye, with whole words that a screen reader says in their place. */
function spoken(words, elements) {
  const shown = present(elements);
  for (const element of shown) element.setAttribute("aria-hidden", true);
  return [...shown, el("span.unseen", {}, words)];
}

function byKey(key) {
  return document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

function fill(selector, ...children) {
  document.querySelector(selector).replaceChildren(...present(children));
}

/** Tell a screen reader what has just happened. */
function say(words) {
  fill("#said", words);
}

function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
