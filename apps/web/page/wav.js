// Audio files. The browser decodes them, and has no call to write one.

/** @typedef {import('tonewright').Audio} Audio */

const USUAL_RATE = 48000;
const HEADER_BYTES = 44;
const IEEE_FLOAT = 3;
/** A program that writes to a pipe states at least this. */
const UNKNOWN_SIZE = 0x7fff0000;

/**
 * Returns a WAV file of 32-bit floats, which cannot clip.
 * @param {Audio} audio
 */
export function encodeWav({channels, sampleRate}) {
    const frameBytes = channels.length * Float32Array.BYTES_PER_ELEMENT;
    const dataBytes = channels[0].length * frameBytes;
    const file = new ArrayBuffer(HEADER_BYTES + dataBytes);
    const header = new DataView(file);
    for (const [at, tag] of Object.entries({0: "RIFF", 8: "WAVEfmt ", 36: "data"})) {
        new TextEncoder().encodeInto(tag, new Uint8Array(file, Number(at)));
    }
    header.setUint32(4, file.byteLength - 8, true);
    header.setUint32(16, 16, true);
    header.setUint16(20, IEEE_FLOAT, true);
    header.setUint16(22, channels.length, true);
    header.setUint32(24, sampleRate, true);
    header.setUint32(28, sampleRate * frameBytes, true);
    header.setUint16(32, frameBytes, true);
    header.setUint16(34, 32, true);
    header.setUint32(40, dataBytes, true);
    const interleaved = new Float32Array(file, HEADER_BYTES);
    channels.forEach((samples, channel) =>
        samples.forEach((sample, frame) => {
            interleaved[frame * channels.length + channel] = sample;
        }),
    );
    return file;
}

/**
 * The two facts that a browser keeps to itself: a WAV file's own rate, and the size that its header states.
 * @param {ArrayBuffer} file
 */
function readWavHeader(file) {
    const view = new DataView(file);
    const tagAt = (/** @type {number} */ at) => String.fromCharCode(...new Uint8Array(file.slice(at, at + 4)));
    for (let at = tagAt(8) === "WAVE" ? 12 : Infinity; at + 16 <= file.byteLength;) {
        if (tagAt(at) === "fmt ") {
            const size = 8 + view.getUint32(tagAt(0) === "RF64" ? 20 : 4, true);
            return {sampleRate: view.getUint32(at + 12, true), size: size < UNKNOWN_SIZE ? size : file.byteLength};
        }
        const size = view.getUint32(at + 4, true);
        at += 8 + size + (size % 2);
    }
    return {sampleRate: USUAL_RATE, size: file.byteLength};
}

/**
 * A WAV file keeps its rate. The browser resamples any other kind to 48 kHz.
 * @param {ArrayBuffer} file It is used up.
 * @param {(message: string) => void} warn
 * @returns {Promise<Audio>}
 */
export async function decodeAudio(file, warn) {
    const {sampleRate, size} = readWavHeader(file);
    const realSize = file.byteLength;
    let buffer;
    try {
        buffer = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(file);
    } catch {
        throw new Error(
            "this browser cannot read the audio: it is damaged, or of an unusual kind; save it again as a WAV",
        );
    }
    // Some programs count the header wrongly, and some add tags after the end.
    if (realSize < size - HEADER_BYTES) {
        warn("the file is cut off, so its end is missing; download or copy it again");
    } else if (realSize > 1.25 * size + HEADER_BYTES) {
        warn("its header states too little, as after a recorder's crash, so much of it may not have been read");
    }
    const channels = Array.from({length: buffer.numberOfChannels}, (_, index) => buffer.getChannelData(index));
    return {channels, sampleRate};
}
