// The compiled module, and one thread's instances of it.
//
// Nothing ever needs freeing. Models and rigs are plain data, which a scratch instance reads for the length of one
// task. Engines fill one instance after another, and the garbage collector frees each once all its engines are gone.
import {TonewrightError} from "./error.js";
import {Instance} from "./instance.js";

/**
 * An instance's memory never shrinks, so one that has outgrown this gets no more work. Smaller ones would pile up
 * before they were collected, and Chromium has room for only about 120 among all of a page's threads.
 */
const FULL_BYTES = 8 << 20;

/** @param {Instance | null} instance */
function unlessFull(instance) {
    return instance && instance.memory.buffer.byteLength <= FULL_BYTES ? instance : null;
}

export class Library {
    /** @type {Instance | null} */
    #scratch = null;
    /** @type {Instance | null} */
    #forEngines = null;

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        this.module = module;
    }

    /**
     * Runs a task that frees all that it makes.
     * @template T
     * @param {(scratch: Instance) => T} task
     */
    withScratch(task) {
        const scratch = this.#scratch ?? new Instance(this.module);
        this.#scratch = null;
        let intact = true;
        try {
            return task(scratch);
        } catch (error) {
            intact = error instanceof TonewrightError;
            throw error;
        } finally {
            this.#scratch = intact ? unlessFull(scratch) : null;
        }
    }

    /**
     * Runs a task whose result keeps the instance, and is never freed by itself.
     * @template T
     * @param {(instance: Instance) => T} task
     */
    withLastingInstance(task) {
        const instance = this.#forEngines ?? new Instance(this.module);
        this.#forEngines = null;
        const result = task(instance);
        this.#forEngines = unlessFull(instance);
        return result;
    }
}
