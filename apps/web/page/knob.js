// A knob that is dragged, over an unseen slider that the keyboard and screen readers use.
import {copyOfTemplate, find} from "./dom.js";

const PIXELS_FOR_A_FULL_TURN = 200;
const DEGREES_OF_A_FULL_TURN = 270;

/** Shares of a full turn. @type {Record<string, number>} */
const KEY_STEPS = {ArrowUp: 0.01, ArrowRight: 0.01, ArrowDown: -0.01, ArrowLeft: -0.01, PageUp: 0.1, PageDown: -0.1};

/**
 * @param {import('tonewright').Parameter} parameter
 * @param {number} value
 */
function textOf({unit, default: initial}, value) {
    switch (unit) {
        case "dB":
            return `${value > 0 ? "+" : ""}${value.toFixed(1).replace("-", "−")} dB`;
        case "Hz":
            if (value === initial) {
                return "Off";
            }
            return value >= 1000 ? `${(value / 1000).toFixed(2)} kHz` : `${value.toFixed(0)} Hz`;
        case "/10":
            return value.toFixed(1);
        default:
            return `${(100 * value).toFixed(0)}%`;
    }
}

export class Knob {
    #element;
    #parameter;
    #slider;
    #onTurn;
    /** From 0 to 1. It is finer than the value, so that small steps add up. */
    #position = 0;
    /** @type {number | undefined} */
    #value;

    /**
     * @param {HTMLElement} element
     * @param {import('tonewright').Parameter} parameter
     * @param {(value: number) => void} onTurn
     */
    constructor(element, parameter, onTurn) {
        element.append(copyOfTemplate("knob"));
        element.title = parameter.description;
        find(".label", element).textContent = element.dataset.label ?? parameter.name;
        this.#element = element;
        this.#parameter = parameter;
        this.#onTurn = onTurn;
        this.#slider = /** @type {HTMLInputElement} */ (find("input", element));
        this.#slider.setAttribute("aria-label", parameter.name);
        this.#slider.oninput = () => this.#turnTo(this.#slider.valueAsNumber / 100);
        this.#slider.onkeydown = (event) => this.#press(event);
        const dial = find("svg", element);
        dial.onpointerdown = (event) => this.#drag(dial, event);
        dial.ondblclick = () => this.#reset();
    }

    /**
     * @param {number} value
     * @param {boolean} idle Whether it has no effect at present.
     */
    show(value, idle) {
        if (value !== this.#value) {
            this.#value = value;
            this.#position = this.#positionOf(value);
        }
        const {knobMinimum, default: initial, unit} = this.#parameter;
        const isCentred = unit === "/10" || (knobMinimum < 0 && initial === 0) || unit === "Hz";
        const origin = isCentred ? this.#positionOf(Number(initial)) : 0;
        const at = this.#positionOf(value);
        const arc = find(".arc", this.#element).style;
        arc.strokeDasharray = `${Math.abs(at - origin)} 2`;
        arc.strokeDashoffset = `${-Math.min(at, origin)}`;
        arc.visibility = at === origin ? "hidden" : "";
        find(".pointer", this.#element).style.rotate = `${(at - 0.5) * DEGREES_OF_A_FULL_TURN}deg`;
        find(".value", this.#element).textContent = textOf(this.#parameter, value);
        this.#slider.valueAsNumber = 100 * this.#position;
        this.#slider.setAttribute("aria-valuetext", textOf(this.#parameter, value));
        this.#element.classList.toggle("idle", idle);
    }

    /** A frequency gets more of the knob at its low end. */
    get #power() {
        return this.#parameter.unit === "Hz" ? 2 : 1;
    }

    /** @param {number} value */
    #positionOf(value) {
        const {knobMinimum, knobMaximum} = this.#parameter;
        return Math.max(0, Math.min((value - knobMinimum) / (knobMaximum - knobMinimum), 1)) ** (1 / this.#power);
    }

    /** @param {number} position */
    #turnTo(position) {
        const {knobMinimum, knobMaximum, unit} = this.#parameter;
        this.#position = Math.max(0, Math.min(position, 1));
        const stepsInOne = {Hz: 1, "": 100}[unit] ?? 10;
        const exact = knobMinimum + this.#position ** this.#power * (knobMaximum - knobMinimum);
        const value = Math.round(exact * stepsInOne) / stepsInOne;
        if (value !== this.#value) {
            this.#value = value;
            this.#onTurn(value);
        }
    }

    #reset() {
        this.#turnTo(this.#positionOf(Number(this.#parameter.default)));
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        if (event.key in KEY_STEPS) {
            this.#turnTo(this.#position + KEY_STEPS[event.key]);
            event.preventDefault();
        } else if (event.key === "Delete" || event.key === "Backspace") {
            this.#reset();
        }
    }

    /**
     * @param {HTMLElement} dial
     * @param {PointerEvent} start
     */
    #drag(dial, start) {
        if (start.button !== 0) {
            return;
        }
        dial.setPointerCapture(start.pointerId);
        let last = start;
        dial.onpointermove = (event) => {
            const pixels = last.clientY - event.clientY + event.clientX - last.clientX;
            this.#turnTo(this.#position + pixels / PIXELS_FOR_A_FULL_TURN / (event.shiftKey ? 10 : 1));
            last = event;
        };
        dial.onlostpointercapture = () => {
            dial.onpointermove = null;
        };
    }
}
