// Audio files. The browser decodes them, and has no call to write one.

/** @typedef {import('tonewright').Audio} Audio */

const USUAL_RATE = 48000;
const HEADER_BYTES = 44;
const IEEE_FLOAT = 3;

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
 * The two facts that a browser keeps to itself: a WAV file's own rate, and whether the file is cut off.
 * @param {ArrayBuffer} file
 */
function readWavHeader(file) {
    const view = new DataView(file);
    const tagAt = (/** @type {number} */ at) => String.fromCharCode(...new Uint8Array(file.slice(at, at + 4)));
    const header = {sampleRate: USUAL_RATE, isCutOff: false};
    for (let at = tagAt(8) === "WAVE" ? 12 : Infinity; at + 16 <= file.byteLength;) {
        const size = view.getUint32(at + 4, true);
        if (tagAt(at) === "data") {
            const isStreamed = size >= 0x7fff0000; // Its writer could not go back to fill in the size.
            return {...header, isCutOff: !isStreamed && at + 8 + size > file.byteLength};
        }
        header.sampleRate = tagAt(at) === "fmt " ? view.getUint32(at + 12, true) : header.sampleRate;
        at += 8 + size + (size % 2);
    }
    return header;
}

/**
 * A WAV file keeps its rate. The browser resamples any other kind to 48 kHz.
 * @param {ArrayBuffer} file It is used up.
 * @returns {Promise<Audio & {isCutOff: boolean}>}
 */
export async function decodeAudio(file) {
    const {sampleRate, isCutOff} = readWavHeader(file);
    try {
        const buffer = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(file);
        const channels = Array.from({length: buffer.numberOfChannels}, (_, index) => buffer.getChannelData(index));
        return {channels, sampleRate, isCutOff};
    } catch {
        throw new Error(
            "this browser cannot read the audio: it is damaged, empty or of an unusual kind; save it again as a WAV",
        );
    }
}
