// Usage: node bench/time_web.js BUILD_FOLDER MODEL[@QUALITY]..., after `make all web`.
// Times the package's engine in Chromium against the command's SSE2 kernels. They take turns, and the fastest counts.
import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {basename} from "node:path";
import {serve} from "../apps/web/serve.js";
import {launchChromium} from "../tests/web/browsers.js";

const ROUNDS = 3;
const BLOCK = 128;

/**
 * Runs in the page, and returns nanoseconds per sample.
 * @param {{base64: string, quality: number, block: number}} trial
 */
async function timeInPage({base64, quality, block}) {
    /** @type {typeof import("tonewright")} */
    const {load} = await import(`${location.origin}/site/tonewright/index.js`);
    const engine = (await load(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)))).createEngine({quality});
    const input = Float32Array.from({length: block}, () => Math.random() - 0.5);
    const output = new Float32Array(block);
    let least = Infinity;
    for (const end = performance.now() + 500; performance.now() < end;) {
        const start = performance.now();
        let frames = 0;
        for (; performance.now() < start + 1; frames += 4 * block) {
            for (let call = 0; call < 4; call++) {
                engine.process(input, output);
            }
        }
        least = Math.min(least, ((performance.now() - start) * 1e6) / frames);
    }
    return least;
}

const [build, ...models] = process.argv.slice(2);
const {server, url} = await serve(`${build}-web`, 0);
server.prependListener("request", (_, response) => {
    // An isolated page has a finer clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
});
const browser = await launchChromium();
const pages = [await browser.newPage(), await browser.newPage()];
await pages[1].addInitScript("WebAssembly.validate = () => false"); // As in a browser without relaxed SIMD.
await Promise.all(pages.map((page) => page.goto(`${url}site/icon.svg`)));

/** @type {Record<string, object>} */
const table = {};
for (const model of models) {
    const [path, quality = "1"] = model.split("@");
    const trial = {base64: readFileSync(path, "base64"), quality: Number(quality), block: BLOCK};
    const flags = ["bench", path, "--json", "--kernels=sse2", `--block=${BLOCK}`, `--quality=${quality}`];
    let [native, relaxed, plain] = [Infinity, Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
        const [{ns_per_sample: time}] = JSON.parse(execFileSync(`${build}/tonewright`, flags, {encoding: "utf8"}));
        native = Math.min(native, time);
        relaxed = Math.min(relaxed, await pages[0].evaluate(timeInPage, trial));
        plain = Math.min(plain, await pages[1].evaluate(timeInPage, trial));
    }
    table[basename(model)] = {
        "sse2, ns": Math.round(native),
        "relaxed_simd, ns": Math.round(relaxed),
        "simd128, ns": Math.round(plain),
        "relaxed_simd / sse2": Number((relaxed / native).toFixed(2)),
        "simd128 / sse2": Number((plain / native).toFixed(2)),
    };
}
console.table(table);
await browser.close();
server.close();
