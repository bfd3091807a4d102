// What the tests share: the build, the command to compare with, and sums over audio.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, readFileSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join, resolve} from "node:path";
import {fileURLToPath, pathToFileURL} from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const REFERENCE = join(ROOT, "tests/reference");
export const CORPUS = join(ROOT, "../shared/corpus");
const BUILD = resolve(ROOT, process.env.TONEWRIGHT_BUILD ?? "build");
export const WEB_BUILD = `${BUILD}-web`;

/** @type {typeof import("tonewright")} */
export const tonewright = await import(pathToFileURL(join(WEB_BUILD, "package/index.js")).href);

export const scratch = mkdtempSync(join(tmpdir(), "tonewright-web-"));
process.on("exit", () => rmSync(scratch, {recursive: true, force: true}));

/** Runs the command in the scratch folder. */
export function command(...words) {
    return execFileSync(join(BUILD, "tonewright"), words, {cwd: scratch, encoding: "utf8", stdio: "pipe"});
}

export function scratchFile(name) {
    return readFileSync(join(scratch, name));
}

export function modelPath(name) {
    return join(REFERENCE, "models", `${name}.nam`);
}

export function loadModel(name) {
    return tonewright.load(readFileSync(modelPath(name)), {fileName: `${name}.nam`});
}

/** The text of a model that only multiplies. */
export function gainModel(gain, metadata = {}) {
    const config = {receptive_field: 1, bias: false};
    return JSON.stringify({
        version: "0.7.0",
        architecture: "Linear",
        config,
        weights: [gain],
        sample_rate: 48000,
        metadata,
    });
}

/** Reads a WAV file of floats. */
export function readWav(bytes) {
    const format = bytes.indexOf("fmt ");
    const data = bytes.indexOf("data", format);
    assert.equal(bytes.readUInt16LE(format + 22), 32);
    const count = bytes.readUInt16LE(format + 10);
    const samples = new Float32Array(
        Uint8Array.from(bytes.subarray(data + 8).subarray(0, bytes.readUInt32LE(data + 4))).buffer,
    );
    const channels = Array.from({length: count}, (_, channel) => samples.filter((_, at) => at % count === channel));
    return {samples, channels, sampleRate: bytes.readUInt32LE(format + 12)};
}

export function energy(samples) {
    return samples.reduce((sum, sample) => sum + sample * sample, 0);
}

export function errorToSignal(actual, expected) {
    assert.equal(actual.length, expected.length);
    return expected.reduce((sum, sample, at) => sum + (sample - actual[at]) ** 2, 0) / energy(expected);
}

export function assertSameSound(actual, expected, limit = 1e-9, subject = "the sound") {
    const ratio = errorToSignal(actual, expected);
    assert.ok(ratio <= limit, `${subject} has an error-to-signal ratio of ${ratio}`);
    return ratio;
}

/** How far a sine of this step strays from being one, at worst. A gap or a click stands out. */
export function worstKink(samples, radians) {
    let worst = 0;
    for (let at = 2; at < samples.length; at++) {
        worst = Math.max(worst, Math.abs(samples[at] - 2 * Math.cos(radians) * samples[at - 1] + samples[at - 2]));
    }
    return worst;
}
