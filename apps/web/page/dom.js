/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, parent = document) {
    return /** @type {T} */ (parent.querySelector(selector));
}

/** @param {string} selector */
export function findAll(selector) {
    return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {string} id */
export function copyOfTemplate(id) {
    const template = /** @type {HTMLTemplateElement} */ (find(`#${id}`));
    return /** @type {DocumentFragment} */ (template.content.cloneNode(true));
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function elementWithText(tag, text) {
    return Object.assign(document.createElement(tag), {textContent: text});
}

/**
 * Shows text that may be cut short, and all of it on hovering.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
    element.textContent = text;
    element.title = text;
    return element;
}
