// The other side of background.js.
import {TonewrightError} from './error.js';
import {jobs} from './jobs.js';

/** @param {MessageEvent<{name: keyof jobs, values: unknown[]}>} event */
onmessage = ({data: {name, values}, ports: [port]}) => {
    try {
        const {value, transfer} = Reflect.apply(jobs[name], null, values);
        port.postMessage({value}, transfer);
    } catch (error) {
        // Posting an error would drop its own properties.
        port.postMessage(error instanceof TonewrightError ? {report: {...error, message: error.message}} : {error});
    }
};
