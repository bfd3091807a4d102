// What the page says about a model or a sound, and the measurement of a model's CPU use.

/** @typedef {import('tonewright').Model} Model */

const ASSUMED_RATE = 48000;
const BLOCK_FRAMES = 128;
const ROUNDS = 3; // The first may come before the browser has optimised the code.
const TRIALS = 6;
const PAUSE_MS = 20;
const TRIAL_MS = 4; // Several ticks of the coarsest browser's clock.

/** @type {Record<string, string>} */
const DIALECTS = {"namb-v1": "version 1", tone3000: "for TONE3000", "pedal-a2": "for A2 pedals"};

/** @param {unknown[]} parts Those that are empty are left out. */
function joined(parts, separator = " · ") {
    return parts.filter(Boolean).join(separator);
}

/** @param {number} rate */
function kilohertz(rate) {
    return `${Number((rate / 1000).toFixed(2))} kHz`;
}

/**
 * @param {Model} model
 * @param {number} quality
 */
export function sizeAt({info: {sizes}}, quality) {
    return sizes.findLast((size) => size.quality <= quality) ?? sizes[0];
}

/** @param {ReturnType<sizeAt>} size */
export function nameOfSize({preset, architecture, shape}) {
    return preset ?? `${architecture} ${shape}`;
}

/**
 * Shares of one core, by size. NaN while it is being measured, or if it cannot be.
 * @type {WeakMap<object, number>}
 */
const cpuShares = new WeakMap();
let lastMeasurement = Promise.resolve();

/**
 * The audio thread has no fine clock, so an engine is timed here, in short trials of which the fastest counts.
 * @param {Model} model
 * @param {number} quality
 */
async function measureCpu(model, quality) {
    const {inputChannels, outputChannels, sampleRate} = model.info;
    const engine = model.createEngine({quality});
    const input = Float32Array.from({length: BLOCK_FRAMES * inputChannels}, () => Math.random() - 0.5);
    const output = new Float32Array(BLOCK_FRAMES * outputChannels);
    let leastMs = Infinity;
    for (let trial = 0; trial < TRIALS; trial++) {
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        const start = performance.now();
        let blocks = 0;
        do {
            engine.process(input, output);
            blocks++;
        } while (performance.now() - start < TRIAL_MS);
        leastMs = Math.min(leastMs, (performance.now() - start) / blocks);
    }
    return ((leastMs / 1000) * (sampleRate ?? ASSUMED_RATE)) / BLOCK_FRAMES;
}

/**
 * Models take turns, one round at a time.
 * @param {Model} model
 * @param {{quality: number}} size
 * @param {number} rounds
 * @param {() => void} onMeasured
 */
function queueMeasurement(model, size, rounds, onMeasured) {
    lastMeasurement = lastMeasurement
        .then(() => measureCpu(model, size.quality))
        .then(
            (share) => {
                cpuShares.set(size, Math.min(share, cpuShares.get(size) || Infinity));
                onMeasured();
                if (rounds > 1) {
                    queueMeasurement(model, size, rounds - 1, onMeasured);
                }
            },
            () => {},
        ); // Playing it will say why.
}

/**
 * One line about the size that plays. It has the CPU use too, once `onMeasured` has been called.
 * @param {Model} model
 * @param {number} quality
 * @param {() => void} onMeasured
 */
export function summaryOfModel(model, quality, onMeasured) {
    const size = sizeAt(model, quality);
    if (!size) {
        return "It can be converted, but not played";
    }
    if (!cpuShares.has(size)) {
        cpuShares.set(size, NaN);
        queueMeasurement(model, size, ROUNDS, onMeasured);
    }
    const share = cpuShares.get(size);
    return joined([nameOfSize(size), share && `CPU ${Math.max(100 * share, 0.1).toFixed(1)}%`]);
}

/**
 * Pairs of a label and its text.
 * @param {Model} model
 * @param {number} quality
 */
export function factsOfModel(model, quality) {
    const {info} = model;
    const size = sizeAt(model, quality);
    const kinds = [info.gearType, info.toneType].map((kind) => kind?.replaceAll("_", " "));
    const gear = info.gearMake === info.gearModel ? info.gearMake : joined([info.gearMake, info.gearModel], " ");
    return Object.entries({
        Gear: joined([gear, ...kinds]),
        By: info.modeledBy ?? "",
        Network: size
            ? joined([`${size.architecture} ${size.shape}`, `${size.weightCount.toLocaleString("en")} weights`])
            : "",
        Audio: joined([
            info.sampleRate ? kilohertz(info.sampleRate) : `${kilohertz(ASSUMED_RATE)}, assumed`,
            info.loudness !== null && `loudness ${info.loudness.toFixed(1).replace("-", "−")} dB`,
        ]),
        File: joined([model.fileName, DIALECTS[info.format], info.sizes.length > 1 && `${info.sizes.length} sizes`]),
    }).filter(([, text]) => text);
}

/** @param {import('tonewright').Audio} audio */
export function summaryOfAudio({channels, sampleRate}) {
    const seconds = channels[0].length / sampleRate;
    const length = seconds < 1 ? `${(1000 * seconds).toFixed(0)} ms` : `${seconds.toFixed(1)} s`;
    return joined([length, kilohertz(sampleRate), channels.length > 1 && "stereo"]);
}
