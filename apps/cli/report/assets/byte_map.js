// Draws the byte maps that view_map.c describes. Text from a file only ever becomes a text node.

/**
 * @typedef {object} Span
 * @property {string} name
 * @property {string} meaning
 * @property {string} [value]
 * @property {number} offset
 * @property {number} size
 * @property {number} kind An index into KINDS.
 * @property {number} marks The bits of SIGNS.
 * @property {number} partCount Above the length of `parts` if they were left out of the page.
 * @property {number} runCount How many parts a run stands for, or 0.
 * @property {boolean} [missing] It stands for what a cut-off file lacks.
 * @property {Span} [parent] Only the whole file has none.
 * @property {Part[]} parts
 *
 * @typedef {Span & {parent: Span}} Part
 * @typedef {{span: Part, left: number, width: number, upright: boolean}} Box
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes Those that are undefined are left out.
 * @typedef {Node | string | false | undefined} Child Those that are empty are left out.
 */

// In the order of span_kind in glossary.h, and with the bits of span_tree.h.
const KINDS = ["headers and framing", "text and settings", "weights", "per-voice arrays", "never interpreted",
               "padding", "could not be read"];
const UNREADABLE = KINDS.length - 1;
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

const grouped = (/** @type {number} */ number) => number.toLocaleString("en");
const hex = (/** @type {number} */ number) => "0x" + number.toString(16).toUpperCase();
const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);
const signOf = (/** @type {Span} */ span) => SIGNS.find(sign => span.marks & sign.bit);
const relative = (/** @type {Part} */ span) => `+${grouped(span.offset - span.parent.offset)}`;
const placeText = (/** @type {Part} */ span) =>
    `${grouped(span.size)} bytes at ${hex(span.offset)} (${relative(span)})`;

/** @param {number} bytes */
function sizeText(bytes) {
    if (bytes < 10000) {
        return `${grouped(bytes)} B`;
    }
    return bytes < 999950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

/** @param {number} part @param {number} whole */
function shareText(part, whole) {
    const percent = 100 * part / whole;
    if (percent >= 99.95 && part < whole) {
        return ">99.9%";
    }
    return percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined) {
            element.setAttribute(name, String(value));
        }
    }
    element.append(...children.flatMap(child => child || []));
    return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const jsonIn = (/** @type {Element | null} */ element) => JSON.parse(element?.textContent ?? "[]");

/**
 * Returns every span, the whole file first.
 * @param {HTMLElement} map
 */
function readSpans(map) {
    const glossary = jsonIn(document.getElementById("glossary"));
    const blank = {meaning: "", kind: 0, marks: 0, partCount: 0, runCount: 0};
    /** @type {Span} */
    const file = {...blank, name: map.dataset.name ?? "", offset: 0, size: Number(map.dataset.size), parts: []};
    const spans = [file];
    for (const [number, ...boxes] of jsonIn(map.querySelector(".levels"))) {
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
    if (map.dataset.missing) {
        file.parts.push({...blank, name: map.dataset.atLeast === "true" ? "missing, at least" : "missing",
                         meaning: "Bytes that should follow the cut", offset: file.size,
                         size: Number(map.dataset.missing), kind: UNREADABLE, missing: true, parent: file, parts: []});
    }
    return spans;
}

// Layout

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text @param {string} font */
function textWidth(text, font) {
    ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    return ruler.measureText(text).width;
}

const nameWidth = (/** @type {string} */ text) => textWidth(text, "600 12px");
// Its digits are tabular, which a canvas cannot measure.
const smallWidth = (/** @type {string} */ text) => 1.06 * textWidth(text, "11px");

/** @param {string} text @param {number} room */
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
const shortName = (/** @type {Span} */ span) => span.name.replace(/^(text property|setting): (?=.)/, "");

/** @param {Span} span */
function labelOf(span) {
    const name = shortName(span);
    const size = sizeText(span.size);
    if (span.runCount > 0) {
        return {name, lines: [`${grouped(span.runCount)} elided`, size]};
    }
    const [, number, type] = name.match(/^(record \d+):? (.+)/) ?? [];
    return type ? {name: type, lines: [number, size]} : {name, lines: [size]};
}

/** @param {Span} span */
function uprightLabel(span) {
    const name = shortName(span);
    return span.runCount > 0 && !/\d/.test(name) ? `${grouped(span.runCount)} ${name}` : name;
}

/** @param {Span} span */
function roomForLabel(span) {
    const {name, lines} = labelOf(span);
    return Math.min(Math.max(nameWidth(name), ...lines.map(smallWidth)), WIDEST_LABEL) + LABEL_MARGIN;
}

/**
 * Shares `width` in proportion to `sizes`, except that no box gets less than its entry in `least`.
 * @param {number[]} sizes @param {number[]} least @param {number} width
 */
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

/**
 * Labels lie flat if they leave room for the sizes to show. Otherwise those of the small boxes stand upright.
 * @param {Part[]} parts @param {number} width
 */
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

/** @param {Box} box @param {number} height */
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

/** @param {Span} span */
function describe(span) {
    return [span.name, span.runCount > 0 && `${grouped(span.runCount)} elided`, `${grouped(span.size)} bytes`,
            `at ${hex(span.offset)}`, signOf(span)?.meaning].filter(Boolean).join(", ");
}

/** @param {Box} box @param {number} height @param {boolean} chosen @param {boolean} tabStop */
function drawBox(box, height, chosen, tabStop) {
    const {span, left, width} = box;
    const sign = signOf(span);
    const styles = ["box", `k${span.kind}`, span.runCount > 0 && "run", span.missing && "missing",
                    chosen && "chosen", span.marks & FAULT && "faulty"];
    return svg("g", {class: styles.filter(Boolean).join(" "), role: "button", tabindex: tabStop ? 0 : -1,
                     "aria-expanded": span.parts.length > 0 ? chosen : undefined},
        svg("title", {}, describe(span)),
        svg("rect", {class: "body", x: left + 1, y: BADGE_ROOM, width: width - 2, height, rx: 4}),
        ...drawLabel(box, height),
        sign && svg("g", {class: `badge ${sign.style}`, transform: `translate(${left + width / 2} ${BADGE_ROOM})`},
                    svg("circle", {r: 8.5}), svg("text", {}, sign.glyph)));
}

/**
 * Each edge gets its offset in the file and in this level, unless that would run into the last one.
 * @param {Box[]} boxes @param {number} top @param {number} width
 */
function drawOffsets(boxes, top, width) {
    const marks = [];
    let free = 0;
    for (const {span, left} of boxes) {
        const lines = [hex(span.offset), relative(span)];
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

/** @param {Box} box @param {number} top @param {number} fullWidth */
function drawLens({left, width}, top, fullWidth) {
    const [neck, bottom] = [top + RULER_HEIGHT, top + RULER_HEIGHT + LENS_HEIGHT];
    const outline = `M${left + 1} ${top}h${width - 2}V${neck}L${fullWidth} ${bottom}H0L${left + 1} ${neck}z`;
    return svg("path", {class: "lens", d: outline});
}

/** @param {Span} span @param {boolean} toScale */
function drawCaption(span, toScale) {
    const meaning = span.runCount === 0 && span.meaning;
    return html("p", {class: "caption"}, html("b", {}, span.name),
        html("small", {}, `${grouped(span.size)} bytes, from ${hex(span.offset)} to ${hex(span.offset + span.size)}`),
        span.value && html("code", {}, span.value),
        meaning && html("small", {class: "meaning"}, `(${meaning[0].toLowerCase()}${meaning.slice(1)})`),
        !toScale && html("em", {}, "not to scale"));
}

/**
 * The table has all this too, but it is below the screen's edge on a phone.
 * @param {Part} span
 */
function drawDetail(span) {
    return html("p", {class: "detail"}, html("b", {}, span.name), html("small", {}, placeText(span)),
                span.value && html("code", {}, span.value), span.meaning && html("small", {}, span.meaning));
}

/** @param {Part} span @param {boolean} chosen */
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
        ...[hex(span.offset), relative(span), grouped(span.size),
            span.missing ? "–" : shareText(span.size, span.parent.size)].map(text => html("td", {class: "n"}, text)),
        html("td", {}, span.value && html("code", {}, span.value),
             html("small", {}, notes.filter(Boolean).join("; "))));
}

/** @param {Span[]} spans */
function drawLegend(spans) {
    const entry = (/** @type {Node} */ mark, /** @type {string} */ text) => html("li", {}, mark, text);
    return html("ul", {class: "legend"},
        ...KINDS.map((text, kind) => spans.some(span => span.kind === kind) &&
                                     entry(html("i", {class: `chip k${kind}`}), text)),
        spans.some(span => span.runCount > 0) && entry(html("i", {class: "chip run"}), "a run, drawn as one box"),
        ...SIGNS.map(sign => spans.some(span => signOf(span) === sign) &&
                             entry(html("i", {class: `sign ${sign.style}`}, sign.glyph), sign.meaning)));
}

/**
 * Shows a box's name and place under it while the keyboard is on it. The ruler has no room for every offset.
 * @param {HTMLElement} level @param {SVGElement} box @param {Part} span
 */
function addReadout(level, box, span) {
    box.addEventListener("focus", () => {
        if (!box.matches(":focus-visible")) {
            return;
        }
        const readout = html("div", {class: "readout", "aria-hidden": true},
                             html("p", {}, html("b", {}, span.name)), html("p", {}, placeText(span)));
        level.append(readout);
        const [outer, inner] = [level.getBoundingClientRect(), box.getBoundingClientRect()];
        const centred = inner.left - outer.left + (inner.width - readout.offsetWidth) / 2;
        readout.style.left = `${Math.max(Math.min(centred, outer.width - readout.offsetWidth), 0)}px`;
        readout.style.top = `${inner.bottom - outer.top + 2}px`;
        readout.scrollIntoView({block: "nearest"});
        box.addEventListener("blur", () => readout.remove(), {once: true});
    });
}

class ByteMap {
    /** @param {HTMLElement} element */
    constructor(element) {
        const spans = readSpans(element);
        this.id = element.id;
        this.root = spans[0];
        this.chosen = this.root;
        this.width = 0;
        /** @type {Map<Span, SVGElement>} */
        this.boxes = new Map();
        this.levels = html("div", {});
        this.table = html("div", {});
        element.append(this.levels, drawLegend(spans), this.table);
        // A cut explains the file's other faults, so it goes before them.
        if (element.dataset.missing) {
            this.chosen = this.smallestHolding(this.root.size - 1, 1);
        }
        for (let part; (part = this.chosen.parts.find(span => span.marks & FAULT));) {
            this.chosen = part;
        }
        addEventListener("resize", () => this.width !== this.levels.clientWidth && this.draw());
    }

    /** From the whole file down to the chosen span. */
    path() {
        const path = [this.chosen];
        while (path[0].parent) {
            path.unshift(path[0].parent);
        }
        return path;
    }

    /** Such as "#map0/3/1": each box by its position in its level, which keeps a file's text out of the address. */
    get place() {
        const positions = this.path().flatMap(span => span.parent?.parts.findIndex(part => part === span) ?? []);
        return ["#" + this.id, ...positions].join("/");
    }

    /** An address that was edited is followed as far as it leads. */
    set place(place) {
        this.chosen = this.root;
        for (const position of place.split("/").slice(1)) {
            const part = /^\d+$/.test(position) && this.chosen.parts[Number(position)];
            if (!part) {
                break;
            }
            this.chosen = part;
        }
    }

    draw() {
        const path = this.path();
        const opened = path.filter(span => span.parts.length > 0);
        this.width = this.levels.clientWidth;
        this.boxes.clear();
        this.levels.replaceChildren(...opened.map((span, depth) => this.drawLevel(span, path[depth + 1])));
        this.table.replaceChildren(this.drawTable(opened[opened.length - 1]));
    }

    /** @param {Span} parent @param {Span | undefined} chosen */
    drawLevel(parent, chosen) {
        const width = Math.max(this.width, 200);
        const {boxes, toScale, height} = layOut(parent.parts, width);
        const magnified = boxes.find(box => box.span === chosen);
        const foot = BADGE_ROOM + height;
        const drawn = boxes.map(box => {
            const element = drawBox(box, height, box === magnified, box === (magnified ?? boxes[0]));
            element.addEventListener("click", () => this.toggle(box.span));
            element.addEventListener("keydown", event => this.navigate(box.span, event));
            this.boxes.set(box.span, element);
            return element;
        });
        const picture = svg("svg", {height: foot + RULER_HEIGHT + (magnified ? LENS_HEIGHT : 0), role: "group",
                                    "aria-label": `Parts of ${parent.name}`},
            parent.parent && svg("rect", {class: "lens", width, height: BADGE_ROOM}),
            magnified && drawLens(magnified, foot, width), ...drawOffsets(boxes, foot, width), ...drawn);
        const level = html("div", {class: "level"}, drawCaption(parent, toScale), picture,
                           magnified?.span.parts.length === 0 && drawDetail(magnified.span));
        // The chosen box needs none: its place is in the caption or the detail under it.
        boxes.forEach((box, i) => box !== magnified && addReadout(level, drawn[i], box.span));
        return level;
    }

    /** @param {Span} parent */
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

    /** @param {Span} span @param {Span} focused */
    choose(span, focused) {
        this.chosen = span;
        remember(this); // Before the page scrolls, so that Back returns to where the reader was.
        this.draw();
        this.scrollToChosen();
        this.focusOn(focused);
    }

    /** @param {Span} span */
    focusOn(span) {
        this.boxes.get(span)?.focus({preventScroll: true});
    }

    scrollToChosen() {
        this.levels.lastElementChild?.scrollIntoView({block: "nearest"});
    }

    /** @param {Part} span */
    toggle(span) {
        this.choose(this.path().includes(span) ? span.parent : span, span);
    }

    /** @param {Part} span @param {KeyboardEvent} event */
    navigate(span, event) {
        const siblings = span.parent.parts;
        const moveBy = (/** @type {number} */ step) => this.focusOn(siblings[siblings.indexOf(span) + step]);
        const zoomOut = () => span.parent.parent ? this.choose(span.parent.parent, span.parent)
                                                 : this.choose(this.root, span);
        const action = {
            "Enter": () => this.toggle(span),
            " ": () => this.toggle(span),
            "ArrowLeft": () => moveBy(-1),
            "ArrowRight": () => moveBy(1),
            "ArrowDown": () => this.choose(span, span.parts[0] ?? span),
            "ArrowUp": zoomOut,
            "Escape": zoomOut,
        }[event.key];
        if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            action();
        }
    }

    /** @param {number} offset @param {number} size */
    smallestHolding(offset, size) {
        const holds = (/** @type {Span} */ span) => span.offset <= offset && offset + size <= span.offset + span.size;
        let span = this.root;
        for (let part; (part = span.parts.find(holds));) {
            span = part;
        }
        return span;
    }

    /**
     * Opens the smallest span that holds these bytes. A file that is cut off has its fault just past its end.
     * @param {number} offset @param {number} size
     */
    reveal(offset, size) {
        const span = this.smallestHolding(Math.min(offset, this.root.size - 1), size);
        this.choose(span, span);
    }
}

// The address has the place in the map that was used last. Each entry of the history keeps those of all the maps.

const maps = [...document.querySelectorAll(".map")].map(element => new ByteMap(/** @type {HTMLElement} */ (element)));
const allPlaces = () => maps.map(map => map.place);
const mapAt = (/** @type {string} */ hash) => maps.find(map => hash.split("/")[0] === "#" + map.id);

/** @param {ByteMap} used */
function remember(used) {
    if (location.hash !== used.place) {
        history.pushState(allPlaces(), "", used.place);
    }
}

function followAddress() {
    /** @type {string[] | null} */
    const visited = history.state;
    const named = mapAt(location.hash);
    maps.forEach((map, i) => {
        const hadFocus = map.levels.contains(document.activeElement);
        map.place = map === named ? location.hash : visited?.[i] ?? map.place;
        map.draw();
        if (hadFocus) {
            map.focusOn(map.chosen.parent ? map.chosen : map.root.parts[0]);
        }
    });
    // For an entry that it has shown before, the browser restores the scrolling.
    if (!visited) {
        history.replaceState(allPlaces(), "");
        named?.scrollToChosen();
    }
}

followAddress();
addEventListener("popstate", followAddress);

document.addEventListener("click", event => {
    const link = event.target instanceof Element && event.target.closest("a[data-at]");
    if (link instanceof HTMLAnchorElement) {
        event.preventDefault();
        mapAt(link.hash)?.reveal(Number(link.dataset.at), Number(link.dataset.size ?? 1));
    }
});
