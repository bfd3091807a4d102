// The slow work, which a browser does in a worker. module/deck.c says what a deck is.
import {Instance} from './instance.js';
import {withRigFile} from './recipe.js';

/** @typedef {import('./audio.js').Audio} Audio */
/** @typedef {import('./recipe.js').Recipe} Recipe */

/**
 * The addresses of a deck's buffers, and its latency and tail in frames.
 * @typedef {{input: number, output: number, outgoing: number, latency: number, tail: number}} DeckLayout
 */

/** @typedef {{sampleRate: number, inputs: number, outputs: number, frames: number}} DeckFormat */

const RENDER_FRAMES = 4096;
const WARM_UP_BLOCKS = 64;

/**
 * @param {Instance} instance
 * @param {number} file
 * @param {DeckFormat} format
 * @param {boolean} offline
 * @returns {DeckLayout}
 */
function createDeck(instance, file, {sampleRate, inputs, outputs, frames}, offline) {
    return instance.call('deck_create', file, sampleRate, inputs, outputs, frames, offline).records.decks[0];
}

/**
 * Makes a deck, and returns the whole of its instance's memory for the worklet to copy.
 * @param {WebAssembly.Module} module
 * @param {Recipe} recipe
 * @param {DeckFormat} format
 */
function prepare(module, recipe, format) {
    const instance = new Instance(module);
    const layout = withRigFile(instance, recipe, (file) => createDeck(instance, file, format, false));
    const {deck_play: play, deck_reset: reset} = instance.functions;
    const input = instance.floats(layout.input, format.inputs * format.frames);
    // A browser compiles a function when it is first called, and again, better, once it is hot. The threads share that
    // code, so playing here spares the audio thread.
    input.set(input.map((_, index) => Math.sin(index) / 4));
    for (let block = 0; block < WARM_UP_BLOCKS; block++) {
        play();
    }
    reset();
    input.fill(0);
    play(); // The first block settles the rig, which can take long.
    instance.functions.deck_take_input_peak();
    instance.functions.deck_take_output_peak();
    const image = instance.memory.buffer.slice(0);
    return {value: {image, layout}, transfer: [image]};
}

/**
 * @param {WebAssembly.Module} module
 * @param {Recipe} recipe
 * @param {Audio} recording
 * @param {boolean} withTail
 */
function render(module, recipe, {channels, sampleRate}, withTail) {
    const instance = new Instance(module);
    const inputs = channels.length;
    const {outputs, layout} = withRigFile(instance, recipe, (file) => {
        const outputs = instance.call('rig_wanted_outputs', file, inputs).result;
        return {outputs, layout: createDeck(instance, file, {sampleRate, inputs, outputs, frames: RENDER_FRAMES}, true)};
    });
    const input = instance.floats(layout.input, inputs * RENDER_FRAMES);
    const output = instance.floats(layout.output, outputs * RENDER_FRAMES);
    const length = layout.latency + channels[0].length + (withTail ? layout.tail : 0);
    const played = Array.from({length: outputs}, () => new Float32Array(length));
    for (let done = 0; done < length; done += RENDER_FRAMES) {
        const count = Math.min(length - done, RENDER_FRAMES);
        input.fill(0);
        channels.forEach((samples, index) => input.set(samples.subarray(done, done + count), index * RENDER_FRAMES));
        instance.functions.deck_play();
        played.forEach((samples, index) => samples.set(output.subarray(index * RENDER_FRAMES).subarray(0, count), done));
    }
    /** @type {Audio} */
    const value = {channels: played.map((samples) => samples.slice(layout.latency)), sampleRate};
    return {value, transfer: value.channels.map((samples) => samples.buffer)};
}

export const jobs = {prepare, render};
