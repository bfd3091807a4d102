// The slow work, which a browser does in a worker. module/deck.c says what a deck is.
import {TonewrightError} from "./error.js";
import {withRigFile} from "./recipe.js";

/** @typedef {import('./audio.js').Audio} Audio */
/** @typedef {import('./instance.js').Instance} Instance */
/** @typedef {import('./library.js').Library} Library */
/** @typedef {import('./recipe.js').Recipe} Recipe */

/**
 * The addresses of a deck's buffers, and its latency and tail in frames.
 * @typedef {{input: number, output: number, outgoing: number, latency: number, tail: number}} DeckLayout
 */

/** @typedef {{sampleRate: number, inputs: number, outputs: number, frames: number}} DeckFormat */

const RENDER_FRAMES = 4096;
const WARM_UP_BLOCKS = 64;

/**
 * Without `outputs`, the deck has as many as the rig wants, and renders at top quality.
 * @template T
 * @param {Library} library
 * @param {Recipe} recipe
 * @param {Omit<DeckFormat, 'outputs'> & {outputs?: number}} format
 * @param {(instance: Instance, layout: DeckLayout, outputs: number) => T} task
 */
function withDeck(library, recipe, {sampleRate, inputs, outputs, frames}, task) {
    return library.withScratch((instance) =>
        withRigFile(instance, recipe, (file) => {
            const offline = outputs === undefined;
            outputs ??= instance.call("rig_wanted_outputs", file, inputs).result;
            try {
                const {decks} = instance.call(
                    "deck_create",
                    file,
                    sampleRate,
                    inputs,
                    outputs,
                    frames,
                    offline,
                ).records;
                return task(instance, decks[0], outputs);
            } finally {
                instance.call("deck_free");
            }
        }),
    );
}

/**
 * Makes a deck, and returns the whole of its instance's memory for the worklet to copy.
 * @param {Library} library
 * @param {Recipe} recipe
 * @param {DeckFormat} format
 */
function prepare(library, recipe, format) {
    return withDeck(library, recipe, format, (instance, layout) => {
        const {functions} = instance;
        const input = instance.floats(layout.input, format.inputs * format.frames);
        // A browser compiles a function when it is first called, and again, better, once it is hot. The threads share
        // that code, so playing here spares the audio thread.
        input.set(input.map((_, index) => Math.sin(index) / 4));
        for (let block = 0; block < WARM_UP_BLOCKS; block++) {
            functions.deck_play();
        }
        functions.deck_reset();
        input.fill(0);
        functions.deck_play(); // The first block settles the rig, which can take long.
        functions.deck_take_input_peak();
        functions.deck_take_output_peak();
        const image = instance.memory.buffer.slice(0);
        return {value: {image, layout}, transfer: [image]};
    });
}

/**
 * @param {Library} library
 * @param {Recipe} recipe
 * @param {Audio} recording
 * @param {boolean} withTail
 */
function render(library, recipe, {channels, sampleRate}, withTail) {
    const format = {sampleRate, inputs: channels.length, frames: RENDER_FRAMES};
    return withDeck(library, recipe, format, (instance, layout, outputs) => {
        const buffersAt = (/** @type {number} */ address, /** @type {number} */ length) =>
            Array.from({length}, (_, index) =>
                instance.floats(address, length * RENDER_FRAMES).subarray(index * RENDER_FRAMES),
            );
        const input = buffersAt(layout.input, channels.length);
        const output = buffersAt(layout.output, outputs);
        const length = layout.latency + channels[0].length + (withTail ? layout.tail : 0);
        const played = output.map(() => new Float32Array(length));
        for (let done = 0; done < length; done += RENDER_FRAMES) {
            const count = Math.min(length - done, RENDER_FRAMES);
            channels.forEach((samples, index) => input[index].fill(0).set(samples.subarray(done, done + count)));
            instance.functions.deck_play();
            played.forEach((samples, index) => samples.set(output[index].subarray(0, count), done));
        }
        if (instance.functions.deck_take_overflow()) {
            const message = "the sound overflows: the recording, a model or a cabinet is far too loud";
            throw new TonewrightError({status: "invalid", message});
        }
        /** @type {Audio} */
        const value = {channels: played.map((samples) => samples.slice(layout.latency)), sampleRate};
        return {value, transfer: value.channels.map((samples) => samples.buffer)};
    });
}

export const jobs = {prepare, render};
