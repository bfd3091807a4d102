// The other side of background.js.
import {TonewrightError} from "./error.js";
import {jobs} from "./jobs.js";
import {Library} from "./library.js";

/** @type {Library | undefined} */
let library;

/** @param {MessageEvent<{module: WebAssembly.Module, name: keyof jobs, values: unknown[]}>} event */
onmessage = ({data: {module, name, values}, ports: [port]}) => {
    try {
        library ??= new Library(module);
        const {value, transfer} = Reflect.apply(jobs[name], null, [library, ...values]);
        port.postMessage({value}, transfer);
    } catch (error) {
        // Posting an error would drop its own properties.
        port.postMessage(error instanceof TonewrightError ? {report: {...error, message: error.message}} : {error});
    }
};
