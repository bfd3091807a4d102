// Reading values off a chart, with a pointer or the arrow keys. The charts themselves are drawn without script.

// How far along the axis a point may lie from the cursor: a little more than one step of the frequency response.
const NEAR = 0.015;

function readable(value, unit) {
    if (!Number.isFinite(value)) {
        return "–";
    }
    const digits = Math.abs(value) >= 1000 ? 5 : 3;
    const rounded = unit === "%" ? Number(value.toPrecision(digits)) : Number(value.toFixed(unit === " Hz" ? 0 : 2));
    return rounded.toLocaleString("en", {maximumSignificantDigits: digits}).replace("-", "−") + unit;
}

function attach(chart) {
    const plot = chart.querySelector(".plot > svg");
    const cursor = plot.querySelector(".cursor");
    const {xUnit, yUnit} = plot.dataset;
    const scale = Number(plot.dataset.step) > 0 ? Number : Math.log;
    const [low, high] = [scale(plot.dataset.low), scale(plot.dataset.high)];
    const along = x => (scale(x) - low) / (high - low);
    const series = [...chart.querySelectorAll("[data-points]")].map(entry => ({
        points: entry.dataset.points.split(" ").map(pair => pair.split(",").map(Number)),
        output: entry.querySelector("output"),
    }));
    // Where the cursor rests: the fullest curve's points, and those of others that go on past its end.
    const stops = [];
    for (const {points} of [...series].sort((a, b) => b.points.length - a.points.length)) {
        const end = stops.length > 0 ? along(stops.at(-1)[0]) + NEAR : -Infinity;
        stops.push(...points.filter(([x]) => along(x) > end));
    }
    let current = Math.floor(stops.length / 2);

    const nearest = (points, place) => points.reduce(
        (best, point) => Math.abs(along(point[0]) - place) < Math.abs(along(best[0]) - place) ? point : best);

    function show(index) {
        current = Math.min(Math.max(index, 0), stops.length - 1);
        const place = along(stops[current][0]);
        for (const end of ["x1", "x2"]) {
            cursor.setAttribute(end, `${100 * place}%`);
        }
        chart.classList.add("reading");
        chart.querySelector(".x-title output").textContent = readable(stops[current][0], xUnit);
        for (const {points, output} of series) {
            const [x, y] = nearest(points, place);
            // A model with a low sample rate has a shorter curve than the others, and a costly one has fewer points.
            output.textContent = readable(Math.abs(along(x) - place) < NEAR ? y : NaN, yUnit);
        }
    }

    function hide() {
        chart.classList.remove("reading");
        chart.querySelectorAll("output").forEach(output => output.replaceChildren());
    }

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
        if (step !== undefined) {
            event.preventDefault();
            show(current + step);
        }
    });
}

document.querySelectorAll(".chart").forEach(attach);
