// The messages about what a person last did.
import {elementWithText, find} from "./dom.js";

const box = find("#notices");
const list = find("#notice-list");
const announcer = find("#announcer");

export function clearNotices() {
    box.hidden = true;
    list.replaceChildren();
    announcer.replaceChildren();
}

find("#dismiss").onclick = () => {
    clearNotices();
    find("#play").focus({preventScroll: true});
};

/**
 * @param {string} subject Usually a file's name.
 * @param {{message: string, path?: string, code?: number}} report
 */
export function notify(subject, {message, path, code}) {
    const item = document.createElement("li");
    item.append(elementWithText("bdi", subject), `: ${path ? `${path}: ` : ""}${message}${code ? ` [E${code}]` : ""}`);
    list.append(item);
    announcer.append(`${item.textContent}. `);
    box.hidden = false;
    return item;
}

/**
 * Errors go above warnings.
 * @param {string} subject
 * @param {unknown} error
 */
export function notifyOfError(subject, error) {
    // A DOMException has a code too, but not one of ours.
    const item = notify(
        subject,
        error instanceof DOMException ? {message: error.message} : /** @type {Error} */ (error),
    );
    list.insertBefore(item, list.querySelector("li:not(.error)"));
    item.className = "error";
}

/**
 * Runs a task, and says why if it fails.
 * @template T
 * @param {string} subject
 * @param {() => T | Promise<T>} task
 * @returns {Promise<T | undefined>}
 */
export async function attempt(subject, task) {
    try {
        return await task();
    } catch (error) {
        notifyOfError(subject, error);
        return undefined;
    }
}
