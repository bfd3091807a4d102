import {getLibrary} from "./compile.js";
import {Model} from "./model.js";

/** @typedef {import('./audio.js').Audio} Audio */

/** @type {Model | undefined} */
let amp;

/**
 * Computes what `tonewright demo` plays: an overdriven amp, a cabinet, and a riff as a guitar's dry signal.
 * @returns {Promise<{amp: Model, cabinet: Audio, riff: Audio}>}
 */
export async function builtIn() {
    const library = await getLibrary();
    const {file, records} = library.withScratch((scratch) => scratch.call("built_in_describe"));
    const [cabinet, riff] = [...records.cabinets, ...records.riffs].map(({samples, sampleRate}) => ({
        channels: [samples],
        sampleRate,
    }));
    amp ??= new Model(library, {bytes: file, fileName: "", builtIn: true});
    return {amp, cabinet, riff};
}
