import {isFloats} from "./audio.js";
import {argumentError} from "./error.js";

/** How many frames are copied in and out at a time. */
const CHUNK = 1024;

/** One stream of audio through a bare model, at the model's own rate. It starts as if it had always heard silence. */
export class Engine {
    #instance;
    #engine;
    #address;
    #samples;
    #inputs;
    #outputs;

    /**
     * @internal
     * @param {import('./instance.js').Instance} instance
     * @param {number} model A model in that instance.
     * @param {import('./model.js').ModelInfo} info
     * @param {number} quality
     */
    constructor(instance, model, info, quality) {
        const {result, records} = instance.call("engine_create", model, quality);
        this.#instance = instance;
        this.#engine = result;
        this.#inputs = info.inputChannels;
        this.#outputs = info.outputChannels;
        const count = CHUNK * Math.max(this.#inputs, this.#outputs);
        this.#address = instance.allocate(count * Float32Array.BYTES_PER_ELEMENT);
        this.#samples = instance.floats(this.#address, count);
        /**
         * 'relaxed_simd' has a fused multiply-add.
         * @readonly
         * @type {'relaxed_simd' | 'simd128'}
         */
        this.kernels = records.plans[0].kernels;
    }

    /**
     * Plays any number of frames, with no delay. However a stream is cut into calls, the output is the same to the bit.
     * A model with several channels takes and gives them interleaved.
     * @param {Float32Array} input
     * @param {Float32Array} [output] A new array by default. For a model with one input and output, it may be `input`.
     * @returns {Float32Array} `output`
     */
    process(input, output) {
        if (!isFloats(input) || (output && !isFloats(output))) {
            throw argumentError(`the ${isFloats(input) ? "output" : "input"} must be a Float32Array`);
        }
        const frames = input.length / this.#inputs;
        if (!Number.isInteger(frames)) {
            throw argumentError(`the input must have whole frames, with ${this.#inputs} samples in each`);
        }
        output ??= new Float32Array(frames * this.#outputs);
        if (output.length !== frames * this.#outputs) {
            throw argumentError(`the output has ${output.length} samples, but needs ${frames * this.#outputs}`);
        }
        if (this.#samples.length === 0) {
            // The memory has grown, for another engine.
            this.#samples = this.#instance.floats(this.#address, CHUNK * Math.max(this.#inputs, this.#outputs));
        }
        for (let done = 0; done < frames; done += CHUNK) {
            const count = Math.min(frames - done, CHUNK);
            this.#samples.set(input.subarray(done * this.#inputs, (done + count) * this.#inputs));
            this.#instance.functions.engine_process(this.#engine, this.#address, count);
            output.set(this.#samples.subarray(0, count * this.#outputs), done * this.#outputs);
        }
        return output;
    }

    /** Forgets all that was played. */
    reset() {
        this.#instance.functions.engine_reset(this.#engine);
    }
}
