// A collection's page: sorting and filtering its table, and tying each row to its mark on the map.

// How far from a mark the pointer may be, and how close two marks must be to hide each other, in pixels.
const REACH = 24;
const OVERLAP = 2;

/** @param {string} selector */
const find = selector => /** @type {HTMLElement} */ (document.querySelector(selector));

const plot = find(".atlas .plot > svg");
const ring = find(".ring");
const box = find("#models .scroll");
const body = find("#models tbody");
const search = /** @type {HTMLInputElement} */ (find(".tools input"));
const headings = [...document.querySelectorAll("#models thead th")];
const readout = document.createElement("div");

/**
 * @typedef {object} Model
 * @property {HTMLTableRowElement} row
 * @property {string} words What the filter searches.
 * @property {number[]} values One for each column. A name's is its place in the order of the files.
 * @property {Element} [mark]
 * @property {number} x Its place on the map, from 0 to 1.
 * @property {number} y
 */

/** @type {Model[]} */
const models = [...body.querySelectorAll("tr")].map((row, index) => ({
    row,
    words: (row.cells[0].textContent ?? "").toLowerCase(),
    values: [...row.cells].map((cell, column) => column === 0 ? index : Number(cell.dataset.value)),
    x: NaN,
    y: NaN,
}));
const modelOfRow = new Map(models.map(model => [model.row, model]));

/** @type {Model | undefined} */
let chosen;
const order = {column: 0, descending: false};

/** The address keeps the order and the filter, so that a reload or a shared link shows the same. */
function remember() {
    const sort = `${order.descending ? "-" : ""}${order.column}`;
    history.replaceState(null, "", `#${new URLSearchParams({sort, filter: search.value})}`);
}

/** Models that lack the figure come last either way. */
function sort() {
    const {column, descending} = order;
    const rank = (/** @type {Model} */ {values}) =>
        Number.isNaN(values[column]) ? Number.MAX_VALUE : values[column] * (descending ? -1 : 1);
    const rows = document.createDocumentFragment();
    body.replaceChildren(); // Taking thousands of rows out one by one would be far slower.
    [...models].sort((a, b) => rank(a) - rank(b)).forEach(({row}) => rows.append(row));
    body.append(rows);
    headings.forEach(heading => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    box.scrollTop = 0;
}

function filter() {
    const wanted = search.value.toLowerCase().split(/\s+/);
    let count = 0;
    for (const {row, words, mark} of models) {
        row.hidden = !wanted.every(word => words.includes(word));
        mark?.classList.toggle("passed", row.hidden);
        count += row.hidden ? 0 : 1;
    }
    const [shown, all] = [count, models.length].map(number => number.toLocaleString("en"));
    find(".tools output").textContent = count < models.length ? `${shown} of ${all}` : "";
    choose(chosen?.row.hidden ? undefined : chosen);
}

/** @param {string} tag @param {string} text */
function line(tag, text) {
    return Object.assign(document.createElement(tag), {textContent: text});
}

/**
 * Rings a model's mark, and puts its figures beside it.
 * @param {Model | undefined} model
 * @param {number} [others] How many more marks lie under it.
 */
function point(model, others = 0) {
    ring.classList.toggle("shown", model?.mark !== undefined);
    readout.hidden = model?.mark === undefined;
    if (model?.mark === undefined) {
        return;
    }
    ring.setAttribute("cx", `${100 * model.x}%`);
    ring.setAttribute("cy", `${100 * model.y}%`);
    const [name, drive, brightness, loudness] = [...model.row.cells].map(cell => cell.textContent ?? "");
    readout.replaceChildren(line("b", name), line("span", `Drive ${drive} · ${brightness} · ${loudness}`));
    if (others > 0) {
        readout.append(line("span", `${others} more here; choose again for the next`));
    }
    const area = plot.getBoundingClientRect();
    const frame = find(".atlas .plot").getBoundingClientRect();
    const gap = 14;
    const left = area.left - frame.left + model.x * area.width - readout.offsetWidth / 2;
    const top = area.top - frame.top + model.y * area.height;
    readout.style.left = `${Math.max(0, Math.min(left, frame.width - readout.offsetWidth))}px`;
    readout.style.top = `${model.y < 0.4 ? top + gap : top - gap - readout.offsetHeight}px`;
}

/** @param {Model | undefined} model @param {number} [others] */
function choose(model, others) {
    chosen?.row.classList.remove("chosen");
    chosen = model;
    chosen?.row.classList.add("chosen");
    point(chosen, others);
}

/**
 * The models whose marks are nearest to the pointer: more than one if they hide each other.
 * @param {MouseEvent} event
 */
function modelsAt(event) {
    const {left, top, width, height} = plot.getBoundingClientRect();
    /** @type {(model: Model, x: number, y: number) => number} */
    const distance = (model, x, y) => Math.hypot((model.x - x) * width, (model.y - y) * height);
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    const near = models.filter(model => !model.row.hidden && distance(model, x, y) < REACH);
    const nearest = near.reduce((best, model) => distance(model, x, y) < distance(best, x, y) ? model : best, near[0]);
    const under = near.filter(model => model !== nearest && distance(model, nearest.x, nearest.y) < OVERLAP);
    return near.length > 0 ? [nearest, ...under] : [];
}

/**
 * Scrolls only the table, so that the map stays under the pointer. Rows take their true height as they come into
 * sight, which moves the target, so this goes on for a few frames.
 * @param {Model} model
 */
function reveal(model, frames = 4) {
    const header = find("#models thead").offsetHeight;
    box.scrollTop += model.row.getBoundingClientRect().top - box.getBoundingClientRect().top - header - 1;
    if (frames > 0) {
        requestAnimationFrame(() => model === chosen && reveal(model, frames - 1));
    }
}

/** @param {Event} event */
function modelOfEvent(event) {
    const row = /** @type {Element} */ (event.target).closest("tr");
    return row === null ? undefined : modelOfRow.get(row);
}

function attachMap() {
    for (const mark of plot.querySelectorAll(".mark")) {
        const [x, y] = ["cx", "cy"].map(name => parseFloat(mark.getAttribute(name) ?? "") / 100);
        Object.assign(models[Number(mark.getAttribute("data-row"))], {mark, x, y});
    }
    readout.className = "readout";
    plot.after(readout);
    plot.addEventListener("pointermove", event => {
        const here = modelsAt(event);
        plot.classList.toggle("pointing", here.length > 0);
        point(here.find(model => model === chosen) ?? here[0] ?? chosen, here.length - 1);
    });
    plot.addEventListener("pointerleave", event => event.pointerType === "mouse" && point(chosen));
    plot.addEventListener("click", event => {
        const here = modelsAt(event);
        choose(here[(here.findIndex(model => model === chosen) + 1) % here.length], here.length - 1);
        if (chosen !== undefined) {
            reveal(chosen);
        }
    });
    addEventListener("resize", () => point(chosen));
}

function attachTable() {
    headings.forEach((heading, column) => heading.addEventListener("click", () => {
        // Figures start from the highest, and names and groups from the first.
        const isFigure = column > 0 && heading.textContent !== "Duplicates";
        Object.assign(order, {column, descending: column === order.column ? !order.descending : isFigure});
        sort();
        remember();
    }));
    body.addEventListener("pointerover", event => point(modelOfEvent(event)));
    body.addEventListener("pointerleave", () => point(chosen));
    body.addEventListener("click", event => choose(modelOfEvent(event)));
    search.addEventListener("input", filter);
    search.addEventListener("change", remember);
    find(".tools").hidden = false;
}

function restore() {
    const saved = new URLSearchParams(location.hash.slice(1));
    const column = Math.abs(Number(saved.get("sort")));
    Object.assign(order, {column: column in headings ? column : 0, descending: saved.get("sort")?.[0] === "-"});
    search.value = saved.get("filter") ?? "";
    sort();
    filter();
}

attachMap();
attachTable();
restore();
