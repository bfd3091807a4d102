// A list of takes, models or cabinets, of which one plays.
import {copyOfTemplate, find, showText} from "./dom.js";

/**
 * @template T
 * @typedef {{name: string, contents: T, permanent?: boolean}} Item
 */

/** @template T */
export class Shelf {
    #list;
    #onChoose;
    /** @type {Map<Item<T>, HTMLElement>} */
    #rows = new Map();

    /**
     * @param {HTMLElement} list
     * @param {(item: Item<T>) => void} onChoose
     */
    constructor(list, onChoose) {
        this.#list = list;
        this.#onChoose = onChoose;
    }

    get items() {
        return [...this.#rows.keys()];
    }

    /** @param {Item<T>} item */
    add(item) {
        const row = find("li", copyOfTemplate("shelf-item"));
        showText(find(".name", row), item.name);
        const radio = /** @type {HTMLInputElement} */ (find("input", row));
        radio.name = this.#list.id;
        radio.onchange = () => this.#onChoose(item);
        const remove = find("button", row);
        remove.hidden = Boolean(item.permanent);
        remove.setAttribute("aria-label", `Remove ${item.name}`);
        remove.onclick = () => this.#remove(item, row);
        this.#list.append(row);
        this.#rows.set(item, row);
        return item;
    }

    /**
     * @param {Item<T> | undefined} chosen
     * @param {(contents: T) => string} detailOf
     */
    show(chosen, detailOf) {
        for (const [item, row] of this.#rows) {
            const radio = /** @type {HTMLInputElement} */ (find("input", row));
            if (item === chosen && !radio.checked) {
                this.#list.scrollTop = row.offsetTop + (row.offsetHeight - this.#list.clientHeight) / 2;
            }
            radio.checked = item === chosen;
            showText(find(".detail", row), detailOf(item.contents));
            find("button", row).tabIndex = item === chosen ? 0 : -1; // One stop for the Tab key, however long the list.
        }
    }

    /**
     * @param {Item<T>} item
     * @param {HTMLElement} row
     */
    #remove(item, row) {
        if (row.querySelector(":checked")) {
            this.#onChoose(this.items.findLast(({permanent}) => permanent) ?? item);
        }
        this.#rows.delete(item);
        row.remove();
        find("input:checked", this.#list)?.focus();
    }
}
