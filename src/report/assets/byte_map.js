// Draws the byte maps that view_map.c describes. Text from a file only ever becomes a text node.

// In the order of span_kind in glossary.h, and with the bits of span_tree.h.
const KINDS = ["headers and framing", "text and settings", "weights", "per-voice arrays", "never interpreted",
               "padding", "could not be read"];
const FAULT = 1;
const SIGNS = [
    {bit: FAULT, style: "fault", glyph: "!", meaning: "fault"},
    {bit: 2, style: "differs", glyph: "≠", meaning: "differs from the other bank"},
    {bit: 4, style: "incidental", glyph: "≈", meaning: "differs only in framing, v4 or scrambled words"},
];

const NARROWEST_BOX = 26;
const TWO_LINE_BOX = 42;
const WIDEST_LABEL = 170;
const LABEL_MARGIN = 14;
const BADGE_ROOM = 8;
const RULER_HEIGHT = 34;
const LENS_HEIGHT = 26;

const grouped = number => number.toLocaleString("en");
const hex = number => "0x" + number.toString(16).toUpperCase();
const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const signOf = span => SIGNS.find(sign => span.marks & sign.bit);

function sizeText(bytes) {
    if (bytes < 10000) {
        return `${grouped(bytes)} B`;
    }
    return bytes < 999950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

function shareText(part, whole) {
    const percent = 100 * part / whole;
    if (percent >= 99.95 && part < whole) {
        return ">99.9%";
    }
    return percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined) {
            element.setAttribute(name, value);
        }
    }
    element.append(...children.filter(Boolean));
    return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Returns every span, the whole file first.
function readSpans(map) {
    const glossary = JSON.parse(document.getElementById("glossary").textContent);
    const spans = [{name: map.dataset.name, offset: 0, size: Number(map.dataset.size), marks: 0, parts: []}];
    for (const [number, ...boxes] of JSON.parse(map.querySelector(".levels").textContent)) {
        const parent = spans[number];
        let offset = parent.offset;
        for (const [name, term, size, kind, marks, partCount, runCount, value] of boxes) {
            const [termName, meaning] = glossary[term];
            const span = {name: name || termName, meaning, offset, size, kind, marks, partCount, runCount, value,
                          parent, parts: []};
            parent.parts.push(span);
            spans.push(span);
            offset += size;
        }
    }
    return spans;
}

// Layout

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
    ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    return ruler.measureText(text).width;
}

const nameWidth = text => textWidth(text, "600 12px");
const smallWidth = text => 1.06 * textWidth(text, "11px"); // Its digits are tabular, which a canvas cannot measure.

function shortened(text, room) {
    const letters = [...text];
    let shown = text;
    while (letters.length > 0 && nameWidth(shown) > room) {
        letters.pop();
        shown = letters.join("") + "…";
    }
    return shown;
}

// A box has no room to say "text property: .name", and its colour says the rest.
const shortName = span => span.name.replace(/^(text property|setting): (?=.)/, "");

function labelOf(span) {
    const name = shortName(span);
    const size = sizeText(span.size);
    if (span.runCount > 0) {
        return {name, lines: [`${grouped(span.runCount)} elided`, size]};
    }
    const [, number, type] = name.match(/^(record \d+):? (.+)/) ?? [];
    return type ? {name: type, lines: [number, size]} : {name, lines: [size]};
}

function uprightLabel(span) {
    const name = shortName(span);
    return span.runCount > 0 && !/\d/.test(name) ? `${grouped(span.runCount)} ${name}` : name;
}

function roomForLabel(span) {
    const {name, lines} = labelOf(span);
    return Math.min(Math.max(nameWidth(name), ...lines.map(smallWidth)), WIDEST_LABEL) + LABEL_MARGIN;
}

// Shares `width` in proportion to `sizes`, except that no box gets less than its entry in `least`.
function share(sizes, least, width) {
    const widened = sizes.map(() => false);
    for (;;) {
        const scale = (width - sum(least.filter((_, i) => widened[i]))) / sum(sizes.filter((_, i) => !widened[i]));
        const next = sizes.findIndex((size, i) => !widened[i] && size * scale < least[i] - 0.01);
        if (next < 0) {
            return {widths: sizes.map((size, i) => widened[i] ? least[i] : size * scale),
                    toScale: !widened.includes(true)};
        }
        widened[next] = true;
    }
}

// Labels lie flat if they leave room for the sizes to show. Otherwise those of the small boxes stand upright.
function layOut(parts, width) {
    const flat = parts.map(roomForLabel);
    const narrowest = TWO_LINE_BOX * parts.length < 0.8 * width ? TWO_LINE_BOX : NARROWEST_BOX;
    const least = sum(flat) <= 0.94 * width ? flat : parts.map(() => Math.min(narrowest, width / parts.length));
    const {widths, toScale} = share(parts.map(part => part.size), least, width);
    let left = 0;
    const boxes = parts.map((span, i) => {
        left += widths[i];
        return {span, left: left - widths[i], width: widths[i], upright: widths[i] < Math.min(flat[i], 84) - 0.5};
    });
    const tallest = Math.max(0, ...boxes.filter(box => box.upright).map(box => nameWidth(uprightLabel(box.span))));
    return {boxes, toScale, height: Math.min(Math.max(tallest + 24, tallest > 0 ? 84 : 68), 150)};
}

// Drawing

function drawLabel({span, left, width, upright}, height) {
    const middle = {x: left + width / 2, y: BADGE_ROOM + height / 2};
    const {name, lines} = labelOf(span);
    if (upright) {
        const twoLines = width >= TWO_LINE_BOX - 6;
        const countIsMissing = span.runCount > 0 && uprightLabel(span) === name;
        const detail = countIsMissing ? `${grouped(span.runCount)} · ${lines.at(-1)}` : lines.at(-1);
        return [svg("g", {transform: `translate(${middle.x} ${middle.y + 2}) rotate(-90)`},
                    svg("text", {class: "name", y: twoLines ? -7 : 0}, shortened(uprightLabel(span), height - 20)),
                    twoLines && svg("text", {class: "size", y: 8}, detail))];
    }
    const top = middle.y - 7.5 * lines.length;
    return [svg("text", {class: "name", x: middle.x, y: top}, shortened(name, width - LABEL_MARGIN + 1)),
            ...lines.map((line, i) => svg("text", {class: "size", x: middle.x, y: top + 15 * (i + 1)}, line))];
}

function describe(span) {
    return [span.name, span.runCount > 0 && `${grouped(span.runCount)} elided`, `${grouped(span.size)} bytes`,
            `at ${hex(span.offset)}`, signOf(span)?.meaning].filter(Boolean).join(", ");
}

function drawBox(box, height, chosen, tabStop) {
    const {span, left, width} = box;
    const sign = signOf(span);
    const styles = ["box", `k${span.kind}`, span.runCount > 0 && "run", chosen && "chosen",
                    span.marks & FAULT && "faulty"];
    return svg("g", {class: styles.filter(Boolean).join(" "), role: "button", tabindex: tabStop ? 0 : -1,
                     "aria-expanded": span.parts.length > 0 ? chosen : undefined},
        svg("title", {}, describe(span)),
        svg("rect", {class: "body", x: left + 1, y: BADGE_ROOM, width: width - 2, height, rx: 4}),
        ...drawLabel(box, height),
        sign && svg("g", {class: `badge ${sign.style}`, transform: `translate(${left + width / 2} ${BADGE_ROOM})`},
                    svg("circle", {r: 8.5}), svg("text", {}, sign.glyph)));
}

// Each edge gets its offset in the file and in this level, unless that would run into the last one.
function drawOffsets(boxes, parent, top, width) {
    const marks = [];
    let free = 0;
    for (const {span, left} of boxes) {
        const lines = [hex(span.offset), `+${grouped(span.offset - parent.offset)}`];
        const end = left + 4 + Math.max(...lines.map(smallWidth));
        if (left >= free && end <= width) {
            marks.push(svg("line", {class: "tick", x1: left + 0.5, x2: left + 0.5, y1: top + 3, y2: top + 28}),
                       svg("text", {class: "offset absolute", x: left + 4, y: top + 14}, lines[0]),
                       svg("text", {class: "offset", x: left + 4, y: top + 27}, lines[1]));
            free = end + 4;
        }
    }
    return marks;
}

function drawLens({left, width}, top, fullWidth) {
    const [neck, bottom] = [top + RULER_HEIGHT, top + RULER_HEIGHT + LENS_HEIGHT];
    const outline = `M${left + 1} ${top}h${width - 2}V${neck}L${fullWidth} ${bottom}H0L${left + 1} ${neck}z`;
    return svg("path", {class: "lens", d: outline});
}

function drawCaption(span, toScale) {
    const meaning = span.runCount === 0 && span.meaning;
    return html("p", {class: "caption"}, html("b", {}, span.name),
        html("small", {}, `${grouped(span.size)} bytes, from ${hex(span.offset)} to ${hex(span.offset + span.size)}`),
        meaning && html("small", {}, `(${meaning[0].toLowerCase()}${meaning.slice(1)})`),
        !toScale && html("em", {}, "not to scale"));
}

function drawRow(span, chosen) {
    const sign = signOf(span);
    const opens = span.parts.length > 0;
    const cut = !opens && (span.partCount > 0 || span.runCount > 0);
    const notes = [span.runCount > 0 ? `${grouped(span.runCount)} elided` : span.meaning,
                   cut && "details left out, to keep the page small"];
    return html("tr", {class: [opens && "opens", chosen && "chosen"].filter(Boolean).join(" ")},
        html("th", {}, html("span", {},
            html("i", {class: `chip k${span.kind}`}), opens ? html("button", {}, span.name) : span.name,
            sign && html("i", {class: `sign ${sign.style}`, title: sign.meaning}, sign.glyph))),
        ...[hex(span.offset), `+${grouped(span.offset - span.parent.offset)}`, grouped(span.size),
            shareText(span.size, span.parent.size)].map(text => html("td", {class: "n"}, text)),
        html("td", {}, span.value && html("code", {}, span.value),
             html("small", {}, notes.filter(Boolean).join("; "))));
}

function drawLegend(spans) {
    const entry = (mark, text) => html("li", {}, mark, text);
    return html("ul", {class: "legend"},
        ...KINDS.map((text, kind) => spans.some(span => span.kind === kind) &&
                                     entry(html("i", {class: `chip k${kind}`}), text)),
        spans.some(span => span.runCount > 0) && entry(html("i", {class: "chip run"}), "a run, drawn as one box"),
        ...SIGNS.map(sign => spans.some(span => signOf(span) === sign) &&
                             entry(html("i", {class: `sign ${sign.style}`}, sign.glyph), sign.meaning)));
}

class ByteMap {
    constructor(element) {
        const spans = readSpans(element);
        this.root = spans[0];
        this.chosen = this.root;
        this.boxes = new Map();
        this.levels = html("div", {});
        this.table = html("div", {});
        element.append(this.levels, drawLegend(spans), this.table);
        for (let part; (part = this.chosen.parts.find(span => span.marks & FAULT));) {
            this.chosen = part;
        }
        this.draw();
        addEventListener("resize", () => this.width !== this.levels.clientWidth && this.draw());
    }

    draw() {
        const path = [];
        for (let span = this.chosen; span; span = span.parent) {
            path.unshift(span);
        }
        const opened = path.filter(span => span.parts.length > 0);
        this.width = this.levels.clientWidth;
        this.boxes.clear();
        this.levels.replaceChildren(...opened.map((span, depth) => this.drawLevel(span, path[depth + 1])));
        this.table.replaceChildren(this.drawTable(opened.at(-1)));
    }

    drawLevel(parent, chosen) {
        const width = Math.max(this.width, 200);
        const {boxes, toScale, height} = layOut(parent.parts, width);
        const magnified = boxes.find(box => box.span === chosen && chosen.parts.length > 0);
        const foot = BADGE_ROOM + height;
        const drawn = boxes.map(box => {
            const element = drawBox(box, height, box.span === chosen, box.span === (chosen ?? parent.parts[0]));
            element.addEventListener("click", () => this.toggle(box.span));
            element.addEventListener("keydown", event => this.navigate(box.span, event));
            this.boxes.set(box.span, element);
            return element;
        });
        return html("div", {class: "level"}, drawCaption(parent, toScale),
            svg("svg", {height: foot + RULER_HEIGHT + (magnified ? LENS_HEIGHT : 0), role: "group",
                        "aria-label": `Parts of ${parent.name}`},
                parent.parent && svg("rect", {class: "lens", width, height: BADGE_ROOM}),
                magnified && drawLens(magnified, foot, width), ...drawOffsets(boxes, parent, foot, width), ...drawn));
    }

    drawTable(parent) {
        const rows = parent.parts.map(span => {
            const row = drawRow(span, span === this.chosen);
            row.addEventListener("click", () => span.parts.length > 0 && this.choose(span, span.parts[0]));
            return row;
        });
        const numeric = ["Offset", "Relative", "Bytes", "Share"].map(text => html("th", {class: "n"}, text));
        return html("table", {},
            html("thead", {}, html("tr", {}, html("th", {}, "Part"), ...numeric, html("th", {}, "Contents"))),
            html("tbody", {}, ...rows));
    }

    choose(span, focused) {
        this.chosen = span;
        this.draw();
        this.boxes.get(focused).focus({preventScroll: true});
        this.levels.lastChild.scrollIntoView({block: "nearest"});
    }

    toggle(span) {
        this.choose(this.boxes.get(span).classList.contains("chosen") ? span.parent : span, span);
    }

    navigate(span, event) {
        const siblings = span.parent.parts;
        const focusOn = other => this.boxes.get(other)?.focus();
        const zoomOut = () => span.parent.parent ? this.choose(span.parent.parent, span.parent)
                                                 : this.choose(this.root, span);
        const action = {
            "Enter": () => this.toggle(span),
            " ": () => this.toggle(span),
            "ArrowLeft": () => focusOn(siblings[siblings.indexOf(span) - 1]),
            "ArrowRight": () => focusOn(siblings[siblings.indexOf(span) + 1]),
            "ArrowDown": () => this.choose(span, span.parts[0] ?? span),
            "ArrowUp": zoomOut,
            "Escape": zoomOut,
        }[event.key];
        if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            action();
        }
    }

    // Opens the smallest span that holds these bytes. A file that is cut off has its fault just past its end.
    reveal(offset, size) {
        const start = Math.min(offset, this.root.size - 1);
        const holds = span => span.offset <= start && start + size <= span.offset + span.size;
        let span = this.root;
        while (span.parts.some(holds)) {
            span = span.parts.find(holds);
        }
        this.choose(span, span);
    }
}

const maps = new Map([...document.querySelectorAll(".map")].map(element => [element.id, new ByteMap(element)]));

document.addEventListener("click", event => {
    const link = event.target.closest("a[data-at]");
    if (link) {
        event.preventDefault();
        maps.get(link.hash.slice(1)).reveal(Number(link.dataset.at), Number(link.dataset.size ?? 1));
    }
});
