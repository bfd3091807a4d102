// Fetching and compiling the WebAssembly module, once.
import {TonewrightError} from "./error.js";
import {Library} from "./library.js";

/** A module whose one function is `f32x4.relaxed_madd` of its argument. */
const RELAXED_SIMD_PROBE = new Uint8Array([
    0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253,
    133, 2, 11,
]);

/** @param {URL} url */
async function read(url) {
    if (url.protocol === "file:") {
        const nodeOnly = "node:fs/promises"; // Named apart from the import, so that bundlers leave it alone.
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ nodeOnly)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new TonewrightError({status: "io", message: `cannot fetch ${url}: the server said ${response.status}`});
    }
    return response.arrayBuffer();
}

async function compile() {
    // Bundlers find the files by these exact expressions.
    const url = WebAssembly.validate(RELAXED_SIMD_PROBE)
        ? new URL("./relaxed_simd.wasm", import.meta.url)
        : new URL("./simd128.wasm", import.meta.url);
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
