import {find} from "./dom.js";

const FLOOR_DB = -60;
const FALL_DB_PER_SECOND = 40;
const CLIP_HOLD_MS = 1500;

export class Meter {
    #element;
    #level = FLOOR_DB;
    #shownAt = 0;
    #clippedAt = -Infinity;

    /** @param {HTMLElement} element */
    constructor(element) {
        this.#element = element;
    }

    /** @param {number} peak Since the last call. Full scale is 1. */
    show(peak) {
        const now = performance.now();
        const fallen = this.#level - (FALL_DB_PER_SECOND * (now - this.#shownAt)) / 1000;
        this.#level = Math.min(Math.max(20 * Math.log10(peak), fallen, FLOOR_DB), 0);
        this.#shownAt = now;
        this.#clippedAt = peak >= 1 ? now : this.#clippedAt;
        const bar = find("[role=meter]", this.#element);
        bar.style.setProperty("--level", `${100 * (1 - this.#level / FLOOR_DB)}%`);
        bar.setAttribute("aria-valuenow", this.#level.toFixed(0));
        this.#element.classList.toggle("clipped", now - this.#clippedAt < CLIP_HOLD_MS);
    }

    clear() {
        this.#level = FLOOR_DB;
        this.#clippedAt = -Infinity;
        this.show(0);
    }
}
