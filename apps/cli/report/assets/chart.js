// Reading values off a chart, with a pointer or the arrow keys. The charts themselves are drawn without script.

// How far along the axis a point may lie from the cursor: a little more than one step of the frequency response.
const NEAR = 0.015;

/** @param {number} value @param {string} unit */
function readable(value, unit) {
    if (!Number.isFinite(value)) {
        return "–";
    }
    const digits = Math.abs(value) >= 1000 ? 5 : 3;
    const rounded = unit === "%" ? Number(value.toPrecision(digits)) : Number(value.toFixed(unit === " Hz" ? 0 : 2));
    const shown = rounded === 0 ? 0 : rounded; // Never −0.
    return shown.toLocaleString("en", {maximumSignificantDigits: digits}).replace("-", "−") + unit;
}

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

/**
 * A legend's entry as its points, and a row of the readout with the same swatch and name.
 * @param {HTMLElement} entry
 */
function readSeries(entry) {
    const [swatch, name] = [...entry.children].map(child => child.cloneNode(true));
    const output = element("output");
    const points = (entry.dataset.points ?? "").split(" ").map(pair => pair.split(",").map(Number));
    return {points, output, row: element("p", swatch, output, name)};
}

/** @param {Element} chart */
function attach(chart) {
    const plot = /** @type {SVGSVGElement} */ (chart.querySelector(".plot > svg"));
    const cursor = /** @type {SVGLineElement} */ (plot.querySelector(".cursor"));
    const {xUnit = "", yUnit = ""} = plot.dataset;
    const scale = Number(plot.dataset.step) > 0 ? Number : Math.log;
    const [low, high] = [scale(Number(plot.dataset.low)), scale(Number(plot.dataset.high))];
    const along = (/** @type {number} */ x) => (scale(x) - low) / (high - low);
    const series = [...chart.querySelectorAll("li")].map(readSeries);
    const position = element("output");
    const readout = element("div", position, ...series.map(({row}) => row));
    readout.className = "readout";
    readout.hidden = true;
    plot.after(readout);
    // Where the cursor rests: the fullest curve's points, and those of others that go on past its end.
    /** @type {number[][]} */
    const stops = [];
    for (const {points} of [...series].sort((a, b) => b.points.length - a.points.length)) {
        const end = stops.length > 0 ? along(stops[stops.length - 1][0]) + NEAR : -Infinity;
        stops.push(...points.filter(([x]) => along(x) > end));
    }
    let current = Math.floor(stops.length / 2);

    /** @type {(points: number[][], place: number) => number[]} */
    const nearest = (points, place) => points.reduce(
        (best, point) => Math.abs(along(point[0]) - place) < Math.abs(along(best[0]) - place) ? point : best);

    /**
     * Beside the cursor, on the side that has more room.
     * @param {number} place
     */
    function placeReadout(place) {
        const gap = 8;
        const {left, width} = plot.getBoundingClientRect();
        const x = left - (readout.offsetParent?.getBoundingClientRect().left ?? 0) + place * width;
        readout.style.left = `${place < 0.5 ? x + gap : x - gap - readout.offsetWidth}px`;
    }

    /** @param {number} index */
    function show(index) {
        current = Math.min(Math.max(index, 0), stops.length - 1);
        const place = along(stops[current][0]);
        for (const end of ["x1", "x2"]) {
            cursor.setAttribute(end, `${100 * place}%`);
        }
        chart.classList.add("reading");
        readout.hidden = false;
        position.textContent = readable(stops[current][0], xUnit);
        for (const {points, output} of series) {
            const [x, y] = nearest(points, place);
            // A model with a low sample rate has a shorter curve than the others, and a costly one has fewer points.
            output.textContent = readable(Math.abs(along(x) - place) < NEAR ? y : NaN, yUnit);
        }
        placeReadout(place);
    }

    function hide() {
        chart.classList.remove("reading");
        readout.hidden = true;
    }

    /** @param {PointerEvent} event */
    function follow(event) {
        const {left, width} = plot.getBoundingClientRect();
        show(stops.indexOf(nearest(stops, (event.clientX - left) / width)));
    }

    plot.addEventListener("pointermove", follow);
    plot.addEventListener("pointerdown", follow);
    plot.addEventListener("pointerleave", event => event.pointerType === "mouse" && hide());
    plot.addEventListener("blur", hide);
    plot.addEventListener("keydown", event => {
        const step = {ArrowLeft: -1, ArrowRight: 1, Home: -stops.length, End: stops.length}[event.key];
        if (step !== undefined && !event.altKey && !event.metaKey) { // With those, an arrow is Back or Forward.
            event.preventDefault();
            show(current + step);
            readout.scrollIntoView({block: "nearest"});
        }
    });
}

document.querySelectorAll(".chart").forEach(attach);
