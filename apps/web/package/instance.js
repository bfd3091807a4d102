// One instance of the WebAssembly module, and calls into it. module/host.h is the other side.
import {TonewrightError, reportOf} from "./error.js";

/**
 * What a call passed to the host.
 * @typedef {object} Answer
 * @property {number} result What the function returned.
 * @property {Record<string, any[]>} records By the name of their list. An empty list is left out.
 * @property {import('./error.js').Report[]} warnings
 * @property {Uint8Array<ArrayBuffer>} file
 */

/**
 * Text and arrays are copied into the module for the length of the call, and null is a null pointer.
 * @typedef {number | boolean | null | string | Uint8Array | Float32Array} Argument
 */

/** json-c links to a clock and to standard error, and does without them. Each system call fails with ENOSYS. */
const NO_SYSTEM = new Proxy({}, {get: () => () => 52});

/** @param {Uint8Array[]} pieces */
function join(pieces) {
    const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
        whole.set(piece, at);
        at += piece.length;
    }
    return whole;
}

export class Instance {
    /** @type {Record<string, any[]>} */
    #records = {};
    /** @type {Uint8Array[]} */
    #pieces = [];

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        const {exports} = new WebAssembly.Instance(module, {host: this.#host(), wasi_snapshot_preview1: NO_SYSTEM});
        this.functions = /** @type {Record<string, (...values: (number | boolean)[]) => number>} */ (exports);
        this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.functions._initialize();
    }

    /**
     * Calls one of the module's functions, and throws the error that it reports.
     * @param {string} name
     * @param {Argument[]} values
     * @returns {Answer}
     */
    call(name, ...values) {
        /** @type {number[]} */
        const lent = [];
        try {
            const result = this.functions[name](...values.map((value) => this.#pass(value, lent)));
            const {errors, warnings = [], ...records} = this.#records;
            if (errors) {
                throw new TonewrightError(reportOf(errors[0]));
            }
            return {result, records, warnings: warnings.map(reportOf), file: join(this.#pieces)};
        } finally {
            lent.forEach((address) => this.functions.release(address));
            this.#records = {};
            this.#pieces = [];
        }
    }

    /** @param {number} size In bytes. */
    allocate(size) {
        const address = size < 2 ** 31 ? this.functions.allocate(size) : 0;
        if (address === 0) {
            throw new TonewrightError({status: "no-memory", message: "out of memory"});
        }
        return address;
    }

    /**
     * The view lasts until the memory grows, which any call that allocates may make it do.
     * @param {number} address
     * @param {number} count
     */
    floats(address, count) {
        return new Float32Array(this.memory.buffer, address, count);
    }

    /**
     * @param {Argument} value
     * @param {number[]} lent Gains the address of any copy.
     */
    #pass(value, lent) {
        const array = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
        if (!ArrayBuffer.isView(array)) {
            return array ?? 0;
        }
        const address = this.allocate(array.byteLength);
        lent.push(address);
        new Uint8Array(this.memory.buffer).set(
            new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
            address,
        );
        return address;
    }

    /** @param {number} address */
    #text(address) {
        const rest = new Uint8Array(this.memory.buffer, address);
        return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
    }

    /** @returns {Record<string, (...values: number[]) => unknown>} */
    #host() {
        /** @type {Record<string, unknown>} */
        let record = {};
        /** @type {(key: number, value: unknown) => void} */
        const put = (key, value) => {
            record[this.#text(key)] = value;
        };
        return {
            record: (list) => (this.#records[this.#text(list)] ??= []).push((record = {})),
            text: (key, address) => put(key, address === 0 ? null : this.#text(address)),
            number: (key, number) => put(key, Number.isNaN(number) ? null : number),
            flag: (key, flag) => put(key, flag !== 0),
            floats: (key, address, count) => put(key, address === 0 ? null : this.floats(address, count).slice()),
            write: (_, address, size) => {
                this.#pieces.push(new Uint8Array(this.memory.buffer, address, size).slice());
                return true;
            },
        };
    }
}
