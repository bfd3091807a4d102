// Fetching and compiling the WebAssembly module, once.
//
// No JavaScript object holds a pointer into a shared instance. Models and rigs are plain data, which a scratch instance
// reads for the length of one task, and whatever plays has an instance to itself. So nothing ever needs freeing.
import {TonewrightError, argumentError} from './error.js';
import {Instance} from './instance.js';

/** A module whose one function is `f32x4.relaxed_madd` of its argument. */
const RELAXED_SIMD_PROBE = new Uint8Array([
    0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0,
    10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 133, 2, 11]);

/** An instance's memory never shrinks, so the scratch one is replaced after a task that needed more than this. */
const MOST_SCRATCH_BYTES = 32 << 20;

/** @param {URL} url */
async function read(url) {
    if (url.protocol === 'file:') {
        const nodeOnly = 'node:fs/promises'; // Named apart from the import, so that bundlers leave it alone.
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ nodeOnly)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new TonewrightError({status: 'io', message: `cannot fetch ${url}: the server said ${response.status}`});
    }
    return response.arrayBuffer();
}

export class Library {
    /** @type {Instance | null} */
    #scratch = null;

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
            this.#scratch = intact && scratch.memory.buffer.byteLength <= MOST_SCRATCH_BYTES ? scratch : null;
        }
    }
}

async function compile() {
    // Bundlers find the files by these exact expressions.
    const url = WebAssembly.validate(RELAXED_SIMD_PROBE) ? new URL('./relaxed_simd.wasm', import.meta.url)
                                                         : new URL('./simd128.wasm', import.meta.url);
    // Streaming would need a server that knows the type of a .wasm.
    return new Library(await WebAssembly.compile(await read(url)));
}

/** @type {Promise<Library> | null} */
let compiling = null;

/** After a failure, the next call tries again. */
export function getLibrary() {
    compiling ??= compile().catch((error) => {
        compiling = null;
        throw error;
    });
    return compiling;
}

/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/**
 * The caller may change or reuse its own bytes as soon as a call returns.
 * @param {Bytes} bytes
 */
export function copyOfBytes(bytes) {
    if (ArrayBuffer.isView(bytes)) {
        return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
    }
    if (typeof bytes?.byteLength !== 'number') {
        throw argumentError("give the file's bytes, as an ArrayBuffer or a Uint8Array");
    }
    return new Uint8Array(bytes).slice();
}
