// Making and changing elements. Text only ever goes into text nodes, so no name can become markup.
/* exported byId, make, fill, setText, keepInStep */

/** @param {string} id */
function byId(id) {
    const element = document.getElementById(id);
    if (!element) throw new Error(`the page has no #${id}`);
    return element;
}

/** @typedef {Node | string | false | undefined} Child The last two are left out. */

/**
 * @param {HTMLElement} element
 * @param {...Child} children
 */
function fill(element, ...children) {
    element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
function make(tag, classes, ...children) {
    const element = document.createElement(tag);
    if (classes) element.className = classes;
    fill(element, ...children);
    return element;
}

/**
 * Leaves equal text alone, which keeps a selection and spares a screen reader the repeat.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a parent one child for each named item. A child whose name stays is kept, and so is the
 * focus or a click that is under way on it.
 * @template {{name: string}} Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} create
 * @param {(child: HTMLElement, item: Item) => void} update
 */
function keepInStep(parent, items, create, update) {
    const names = new Set(items.map((item) => item.name));
    /** @type {Map<string, HTMLElement>} */
    const kept = new Map();
    for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
        const name = child.dataset.name ?? "";
        if (names.has(name)) kept.set(name, child);
        else child.remove();
    }
    let next = parent.firstElementChild;
    for (const item of items) {
        const child = kept.get(item.name) ?? create(item);
        child.dataset.name = item.name;
        update(child, item);
        if (child === next) next = child.nextElementSibling;
        else parent.insertBefore(child, next);
    }
}
