// Opens the page as a visitor does, from a subfolder, and listens to what it sends to the speakers.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {after} from "node:test";
import {encodeWav} from "../../apps/web/page/wav.js";
import {serve} from "../../apps/web/serve.js";
import {newPage} from "./browsers.js";
import {WEB_BUILD, assertSameSound, command, energy, readWav, scratch, scratchFile} from "./support.js";

export const RATE = 48000;
/** The command's flags for the sound that the page starts with. */
export const FIRST_SOUND = ["--plugin-defaults", "--output-mode=matched"];

const {server, url} = await serve(WEB_BUILD, 0);
after(() => server.close());
export const SITE = `${url}site/`;
command("demo", "demo.wav", "--save-amp", "amp.nam", "--save-ir", "ir.wav", "--save-dry", "dry.wav");

/** Runs in the page, before its own scripts. */
function tapSpeakers(sampleRate) {
    const tap = `registerProcessor("tap", class extends AudioWorkletProcessor {
        process([[left = new Float32Array(128)]]) { this.port.postMessage([left, currentTime]); return true; }
    })`;
    const connect = /** @type {Function} */ (AudioNode.prototype.connect);
    const heard = [];
    const taps = new WeakMap();
    window.AudioContext = class extends AudioContext {
        heardUntil = -1;

        constructor(options) {
            super({...options, sampleRate});
            const module = URL.createObjectURL(new Blob([tap], {type: "text/javascript"}));
            taps.set(
                this.destination,
                this.audioWorklet.addModule(module).then(() => {
                    const node = new AudioWorkletNode(this, "tap", {numberOfOutputs: 0});
                    node.port.onmessage = ({data: [samples, time]}) => {
                        heard.push(...samples);
                        this.heardUntil = time;
                    };
                    return node;
                }),
            );
            Object.assign(window, {context: this});
        }
    };
    AudioNode.prototype.connect = function (target, ...rest) {
        taps.get(target)?.then((node) => connect.call(this, node));
        return connect.call(this, target, ...rest);
    };
    Object.assign(window, {heard});
}

/** Writes a file for the visitor to give the page. */
export function fixture(name, contents) {
    writeFileSync(join(scratch, name), contents.channels ? Buffer.from(encodeWav(contents)) : contents);
    return join(scratch, name);
}

/**
 * The test fails on any error in the page, and on any request but a plain one for the site's own files.
 * @param {import("node:test").TestContext} context
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions & {sampleRate?: number}} [options]
 */
export async function visit(context, browser, {sampleRate = RATE, ...options} = {}) {
    const page = await newPage(browser, {viewport: {width: 1280, height: 720}, ...options});
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => {
        const isOwn = request.url().startsWith(SITE) && !request.url().includes("?") && request.method() === "GET";
        return isOwn || request.url().startsWith("blob:") || faults.push(request.url());
    });
    context.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await page.addInitScript(tapSpeakers, sampleRate);
    await page.goto(SITE);
    await page.waitForSelector("#play:enabled");

    const heardSoFar = () => page.evaluate(() => window["heard"].length);
    const heardFrom = async (start, frames) => {
        await page.waitForFunction((end) => window["heard"].length >= end, start + frames);
        return Float32Array.from(
            await page.evaluate(([from, to]) => window["heard"].slice(from, to), [start, start + frames]),
        );
    };
    return {
        page,
        heardSoFar,
        heardFrom,
        button: (name) => page.getByRole("button", {name, exact: true}),
        /** The next `seconds`, once any load and its fade are over and there is sound. */
        async hear(seconds) {
            await page.waitForSelector("#loading", {state: "hidden"});
            // On a busy machine, what the tap has sent can be far behind what is playing.
            const now = await page.evaluate(() => window["context"].currentTime);
            await page.waitForFunction((time) => window["context"].heardUntil >= time, now);
            const start = await heardSoFar();
            await page.waitForFunction(
                (from) => window["heard"].slice(from).some((sample) => Math.abs(sample) > 1e-4),
                start,
            );
            return heardFrom((await heardSoFar()) + sampleRate / 2, seconds * sampleRate);
        },
        async choose(button, ...paths) {
            const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText(button).click()]);
            await chooser.setFiles(paths);
        },
        /** Drags files in from outside, as only Chromium can be told to. */
        async drop(selector, ...files) {
            const {x, y} = await page.locator(selector).boundingBox();
            const session = await page.context().newCDPSession(page);
            for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
                await session.send("Input.dispatchDragEvent", {
                    type,
                    x: x + 20,
                    y: y + 20,
                    data: {items: [], files, dragOperationsMask: 1},
                });
            }
        },
        async download(name) {
            const [file] = await Promise.all([page.waitForEvent("download"), this.button(name).click()]);
            return {name: file.suggestedFilename(), bytes: readFileSync(await file.path())};
        },
    };
}

/** Asserts that `heard` is a stretch of what the command makes of a take that is played round and round. */
export function assertPartOfRender(heard, take, model, ...flags) {
    const dry = readWav(scratchFile(take)).samples;
    fixture("rounds.wav", {channels: [Float32Array.from([...dry, ...dry, ...dry])], sampleRate: RATE});
    command("render", model, "rounds.wav", "expected.wav", "--force", ...flags);
    const expected = readWav(scratchFile("expected.wav")).channels[0];
    const loudest = heard.subarray(0, -64).reduce((best, sample, at) => (sample > heard[best] ? at : best), 0);
    let best = {start: 0, error: Infinity};
    for (let start = 0; start + heard.length <= expected.length; start++) {
        let error = 0;
        for (let at = loudest; at < loudest + 64; at++) {
            error += (heard[at] - expected[start + at]) ** 2;
        }
        best = error < best.error ? {start, error} : best;
    }
    assert.ok(energy(heard) > 0.01);
    assertSameSound(heard, expected.subarray(best.start, best.start + heard.length), 1e-6, "what was heard");
}
