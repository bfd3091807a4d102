import {copyOfBytes} from "./bytes.js";
import {getLibrary} from "./compile.js";
import {argumentError} from "./error.js";

/**
 * A recording, or a cabinet's impulse response.
 * @typedef {object} Audio
 * @property {Float32Array[]} channels One or two, of the same length.
 * @property {number} sampleRate
 * @property {string} [fileName] The name that a saved rig gives a cabinet.
 */

/**
 * Unlike instanceof, it knows an array from another frame of the page.
 * @param {Float32Array} samples
 */
export function isFloats(samples) {
    return samples?.[Symbol.toStringTag] === "Float32Array";
}

/**
 * Returns a copy, so that the caller may go on to change its own.
 * @param {Audio} audio
 * @param {string} subject
 * @returns {Audio}
 */
export function checkedCopyOfAudio(audio, subject) {
    const channels = audio?.channels;
    const isChannel = (/** @type {Float32Array} */ each) => isFloats(each) && each.length === channels[0].length;
    if (!Array.isArray(channels) || ![1, 2].includes(channels.length) || !channels.every(isChannel)) {
        throw argumentError(`${subject} must have "channels": one Float32Array, or two of the same length`);
    }
    return {
        channels: channels.map((samples) => samples.slice()),
        sampleRate: Number(audio.sampleRate),
        fileName: String(audio.fileName ?? ""),
    };
}

/**
 * Whether a file starts as WAV, AIFF, FLAC, MP3 and the like do. Its first 256 bytes are enough.
 * @param {import('./bytes.js').Bytes} bytes
 */
export async function isAudio(bytes) {
    const copy = copyOfBytes(bytes);
    return (await getLibrary()).withScratch((scratch) => scratch.call("is_audio", copy, copy.length).result !== 0);
}
