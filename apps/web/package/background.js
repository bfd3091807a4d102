// Runs the jobs of jobs.js off the page's thread. Each kind has its own worker, so a render never holds up a load.
import {TonewrightError} from "./error.js";
import {jobs} from "./jobs.js";

/** @type {Map<keyof jobs, Worker>} */
const workers = new Map();

/** @param {keyof jobs} name */
function workerFor(name) {
    // Bundlers find the file by this exact expression.
    const worker = workers.get(name) ?? new Worker(new URL("./worker.js", import.meta.url), {type: "module"});
    workers.set(name, worker);
    return worker;
}

/**
 * Where there are no web workers, as in Node, the job runs on this thread.
 * @template {keyof jobs} Name
 * @param {import('./library.js').Library} library
 * @param {Name} name
 * @param {Parameters<jobs[Name]> extends [unknown, ...infer Rest] ? Rest : never} values
 * @returns {Promise<ReturnType<jobs[Name]>['value']>}
 */
export async function inBackground(library, name, ...values) {
    if (typeof Worker === "undefined") {
        return Reflect.apply(jobs[name], null, [library, ...values]).value;
    }
    const worker = workerFor(name);
    const {port1, port2} = new MessageChannel();
    const answered = new AbortController();
    const {value, report, error} = await new Promise((resolve) => {
        port1.onmessage = ({data}) => resolve(data);
        worker.addEventListener(
            "error",
            () => {
                workers.delete(name);
                resolve({
                    report: {status: "io", message: "cannot start worker.js, which must be served from this site"},
                });
            },
            {signal: answered.signal},
        );
        worker.postMessage({module: library.module, name, values}, [port2]);
    });
    answered.abort();
    port1.close();
    if (report || error) {
        throw error ?? new TonewrightError(report);
    }
    return value;
}
