// The audio thread's side of rig-node.js. It imports nothing, because bundlers copy a worklet's file as it is.
//
// A deck (module/deck.c) is a rig in an instance of the module. One plays, one may be fading out, and the third is the
// spare that the next is copied into, a slice for each message, so that no message takes long.

/** @typedef {import('./jobs.js').DeckFormat} DeckFormat */
/** @typedef {import('./jobs.js').DeckLayout} DeckLayout */

const PAGE_BYTES = 1 << 16;
const SLICE_BYTES = 1 << 18;

class Deck {
    /** @type {Float32Array[]} */
    input = [];
    /** @type {Float32Array[]} */
    output = [];
    /** @type {Float32Array[]} */
    outgoing = [];

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        const unused = new Proxy({}, {get: () => () => {}}); // Playing calls nothing outside the module.
        const {exports} = new WebAssembly.Instance(module, {host: unused, wasi_snapshot_preview1: unused});
        this.functions = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
        this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    }

    /**
     * Copies a slice of a worker's memory, and returns where the next starts.
     * @param {ArrayBuffer} image
     * @param {number} start
     */
    copySlice(image, start) {
        const end = Math.min(start + SLICE_BYTES, image.byteLength);
        const lacking = image.byteLength - this.memory.buffer.byteLength;
        if (lacking > 0) {
            this.memory.grow(lacking / PAGE_BYTES);
        }
        new Uint8Array(this.memory.buffer).set(new Uint8Array(image, start, end - start), start);
        return end;
    }

    /**
     * @param {DeckLayout} layout
     * @param {DeckFormat} format
     */
    findBuffers(layout, {inputs, outputs, frames}) {
        const channelsAt = (/** @type {number} */ address, /** @type {number} */ length) =>
            Array.from(
                {length},
                (_, index) =>
                    new Float32Array(
                        this.memory.buffer,
                        address + index * frames * Float32Array.BYTES_PER_ELEMENT,
                        frames,
                    ),
            );
        this.input = channelsAt(layout.input, inputs);
        this.output = channelsAt(layout.output, outputs);
        this.outgoing = channelsAt(layout.outgoing, outputs);
    }

    /**
     * Returns whether it is fully faded in.
     * @param {Float32Array[]} input It has no channels while nothing is connected.
     */
    play(input) {
        copyChannels(input, this.input);
        return this.functions.deck_play() !== 0;
    }
}

/**
 * @param {Float32Array[]} from Those that it lacks are silent.
 * @param {Float32Array[]} to
 */
function copyChannels(from, to) {
    for (let channel = 0; channel < to.length; channel++) {
        // An iterator would be allocated.
        if (channel < from.length) {
            to[channel].set(from[channel]);
        } else {
            to[channel].fill(0);
        }
    }
}

class RigProcessor extends AudioWorkletProcessor {
    #format;
    #live;
    #previous;
    #spare;
    #spareIsReady = false;
    #fading = false;
    #hasPlayed = false;
    #open = true;

    /** @param {{processorOptions: {module: WebAssembly.Module, format: DeckFormat}}} options */
    constructor({processorOptions: {module, format}}) {
        super();
        this.#format = format;
        this.#live = new Deck(module);
        this.#previous = new Deck(module);
        this.#spare = new Deck(module);
        this.port.onmessage = ({data: {name, values}}) => {
            try {
                const value = Reflect.apply(this.#requests[name], this, values);
                this.port.postMessage({value}, value?.image ? [value.image] : []);
            } catch (error) {
                this.port.postMessage({error: String(error)});
            }
        };
    }

    /** @type {Record<string, Function>} */
    #requests = {copy: this.#copy, begin: this.#begin, set: this.#set, meters: this.#meters, close: this.#close};

    /**
     * The image goes back with the answer, so that this thread never has to collect it.
     * @param {ArrayBuffer} image
     * @param {number} start
     */
    #copy(image, start) {
        this.#spareIsReady = false;
        return {image, next: this.#spare.copySlice(image, start)};
    }

    /**
     * @param {DeckLayout} layout
     * @param {[number, number][]} changes The controls that have been set since the deck was made.
     */
    #begin(layout, changes) {
        this.#spare.findBuffers(layout, this.#format);
        changes.forEach(([index, value]) => this.#spare.functions.deck_set(index, value));
        this.#spareIsReady = true;
        if (!this.#hasPlayed) {
            this.#takeSpare();
        }
    }

    /**
     * @param {number} index
     * @param {number} value
     */
    #set(index, value) {
        this.#live.functions.deck_set(index, value);
        if (this.#spareIsReady) {
            this.#spare.functions.deck_set(index, value);
        }
    }

    #meters() {
        const {functions} = this.#live;
        return {
            inputPeak: functions.deck_take_input_peak(),
            outputPeak: functions.deck_take_output_peak(),
            overflowed: functions.deck_take_overflow() !== 0,
        };
    }

    #close() {
        this.#open = false;
    }

    #takeSpare() {
        const unused = this.#previous;
        this.#previous = this.#live;
        this.#live = this.#spare;
        this.#spare = unused;
        this.#spareIsReady = false;
    }

    /**
     * It allocates nothing: it makes no object, and handles no number but small integers.
     * @param {Float32Array[][]} inputs
     * @param {Float32Array[][]} outputs
     */
    process(inputs, outputs) {
        if (this.#live.output.length === 0) {
            return this.#open;
        }
        this.#hasPlayed = true;
        if (this.#spareIsReady && !this.#fading) {
            this.#takeSpare();
            this.#live.functions.deck_fade_in();
            this.#fading = true;
        }
        if (this.#fading) {
            this.#previous.play(inputs[0]);
            copyChannels(this.#previous.output, this.#live.outgoing);
        }
        this.#fading = !this.#live.play(inputs[0]);
        copyChannels(this.#live.output, outputs[0]);
        return this.#open;
    }
}

registerProcessor("tonewright-rig", RigProcessor);
