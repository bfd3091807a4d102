import {argumentError} from "./error.js";

/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/**
 * The caller may change or reuse its own bytes as soon as a call returns.
 * @param {Bytes} bytes
 */
export function copyOfBytes(bytes) {
    if (ArrayBuffer.isView(bytes)) {
        return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
    }
    if (typeof bytes?.byteLength !== "number") {
        throw argumentError("give the file's bytes, as an ArrayBuffer or a Uint8Array");
    }
    return new Uint8Array(bytes).slice();
}
