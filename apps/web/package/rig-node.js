/// <reference lib="dom" preserve="true" />
import {inBackground} from "./background.js";
import {getLibrary} from "./compile.js";
import {TonewrightError, indexOfChoice} from "./error.js";
import {indexOfParameter, parameterTable} from "./parameters.js";
import {recipeOf} from "./rig.js";

/** @typedef {import('./rig.js').Rig} Rig */

/**
 * Each tells of the time since the meters were last read.
 * @typedef {object} Meters
 * @property {number} inputPeak Full scale is 1.
 * @property {number} outputPeak
 * @property {boolean} overflowed A stage gave an infinite sample, and was muted for a moment.
 */

/**
 * The package loads where there is no Web Audio, as in Node.
 * @type {typeof AudioWorkletNode}
 */
const WorkletNode = globalThis.AudioWorkletNode ?? /** @type {never} */ (Object);

/** Plays a whole rig at its context's rate. A worker prepares each change of gear while the old gear plays on. */
export class RigNode extends WorkletNode {
    #library;
    #format;
    /** The rig that plays, and the one that was last asked for. */
    #playing;
    #wanted;
    #latency = 0;
    /** Only the newest load counts. */
    #newestLoad = 0;
    /** @type {Promise<unknown>} */
    #lastLoadEnded = Promise.resolve();
    /**
     * The processor answers in order.
     * @type {((answer: {value?: any, error?: string}) => void)[]}
     */
    #waiting = [];
    /** Why the processor will answer no more, or "". */
    #stopped = "";

    /**
     * @internal
     * @param {BaseAudioContext} context
     * @param {import('./library.js').Library} library
     * @param {import('./jobs.js').DeckFormat} format
     * @param {Rig} rig
     */
    constructor(context, library, format, rig) {
        super(context, "tonewright-rig", {
            channelCount: format.inputs,
            channelCountMode: "explicit",
            outputChannelCount: [format.outputs],
            processorOptions: {module: library.module, format},
        });
        this.#library = library;
        this.#format = format;
        this.#playing = rig;
        this.#wanted = rig;
        this.port.onmessage = ({data}) => this.#waiting.shift()?.(data);
        this.addEventListener("processorerror", () => this.#stop("the audio thread has stopped playing this node"));
    }

    /** The rig that plays or is on its way, with every value that has been set. */
    get rig() {
        return this.#wanted;
    }

    /** From input to output, in frames: 0 unless a model is resampled. */
    get latency() {
        return this.#latency;
    }

    /**
     * Crossfades to another rig. After a failure the sound goes on as it was. A call that a later one overtakes
     * resolves without being heard.
     * @param {Rig} rig
     * @returns {Promise<void>}
     */
    async setRig(rig) {
        recipeOf(rig);
        this.#wanted = rig;
        const load = ++this.#newestLoad;
        const ended = this.#lastLoadEnded.then(() => this.#load(() => load === this.#newestLoad));
        this.#lastLoadEnded = ended.catch(() => {});
        return ended;
    }

    /**
     * Sets a parameter, which glides to its value. One that reloads the amp, and the output mode, are crossfaded.
     * @param {string} id
     * @param {import('./parameters.js').Value} value
     * @returns {Promise<void>}
     */
    async set(id, value) {
        const change = {parameters: {[id]: value}};
        const rig = this.#wanted.with(change);
        const table = parameterTable(this.#library);
        const index = indexOfParameter(table, id);
        if (table[index].reloadsAmp || id === "output_mode") {
            // The matched mode has to measure the gear.
            return this.setRig(rig);
        }
        this.#wanted = rig;
        this.#playing = this.#playing.with(change);
        return this.#ask("set", index, recipeOf(rig).values[index]);
    }

    /** @returns {Promise<Meters>} */
    readMeters() {
        return this.#ask("meters");
    }

    /** Disconnects the node and ends it, so that the browser can free it. */
    close() {
        this.disconnect();
        this.port.postMessage({name: "close", values: []});
        this.#stop("the node has been closed");
    }

    /** @param {() => boolean} isNewest */
    async #load(isNewest) {
        if (!isNewest()) {
            return;
        }
        try {
            const made = recipeOf(this.#wanted);
            const {image, layout} = await inBackground(this.#library, "prepare", made, this.#format);
            for (let slice = {image, next: 0}; isNewest() && slice.next < slice.image.byteLength;) {
                slice = await this.#ask("copy", slice.image, slice.next);
            }
            if (isNewest()) {
                this.#playing = this.#wanted;
                this.#latency = layout.latency;
                const values = [...recipeOf(this.#playing).values.entries()];
                await this.#ask(
                    "begin",
                    layout,
                    values.filter(([index, value]) => value !== made.values[index]),
                );
            }
        } catch (error) {
            this.#wanted = isNewest() ? this.#playing : this.#wanted;
            throw error;
        }
    }

    /** @param {string} reason */
    #stop(reason) {
        this.#stopped = reason;
        this.#waiting.splice(0).forEach((answer) => answer({error: reason}));
    }

    /**
     * @param {'copy' | 'begin' | 'set' | 'meters'} name
     * @param {unknown[]} values An ArrayBuffer is moved, not copied.
     */
    async #ask(name, ...values) {
        const {value, error} = this.#stopped
            ? {value: null, error: this.#stopped}
            : await new Promise((resolve) => {
                  this.#waiting.push(resolve);
                  this.port.postMessage(
                      {name, values},
                      values.filter((each) => each instanceof ArrayBuffer),
                  );
              });
        if (error) {
            throw new TonewrightError({status: "io", message: error});
        }
        return value;
    }
}

/**
 * Resolves once the rig is ready to play. Web Audio mixes whatever is connected to the node's number of inputs.
 * @param {BaseAudioContext} context
 * @param {Rig} rig
 * @param {{inputs?: 1 | 2, outputs?: 1 | 2}} [options] One input and two outputs by default.
 */
export async function createRigNode(context, rig, {inputs = 1, outputs = 2} = {}) {
    indexOfChoice([1, 2], inputs, "inputs");
    indexOfChoice([1, 2], outputs, "outputs");
    if (!context.audioWorklet) {
        throw new TonewrightError({
            status: "unsupported",
            message: "a browser plays a rig only on a page from https or localhost",
        });
    }
    // Bundlers find the file by this exact expression.
    const [library] = await Promise.all([
        getLibrary(),
        context.audioWorklet.addModule(new URL("./processor.js", import.meta.url)),
    ]);
    const frames = /** @type {{renderQuantumSize?: number}} */ (context).renderQuantumSize ?? 128;
    const node = new RigNode(context, library, {sampleRate: context.sampleRate, inputs, outputs, frames}, rig);
    try {
        await node.setRig(rig);
    } catch (error) {
        node.close();
        throw error;
    }
    return node;
}
