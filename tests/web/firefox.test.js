// The package and the page in Firefox.
import assert from "node:assert/strict";
import {after, test} from "node:test";
import {launchFirefox} from "./browsers.js";
import {assertSameSound, modelPath, readWav, scratchFile} from "./support.js";
import {FIRST_SOUND, assertPartOfRender, visit} from "./visitor.js";

const browser = await launchFirefox();
after(() => browser.close());

test("offline", async (context) => {
    const {page} = await visit(context, browser);
    console.log(await page.evaluate(async () => {
        const {builtIn, createRig, createRigNode} = await import("tonewright");
        const {amp} = await builtIn();
        const c = new OfflineAudioContext(1, 128, 48000);
        const r = await Promise.race([createRigNode(c, await createRig({files: {model: amp}})).then(() => "ok"), new Promise((r) => setTimeout(r, 8000, "hang"))]);
        const a = new AudioContext(); 
        const r2 = await Promise.race([createRigNode(a, await createRig({files: {model: amp}})).then(() => "ok"), new Promise((r) => setTimeout(r, 8000, "hang"))]);
        return [amp.createEngine().kernels, r, r2, a.state];
    }));
});
test("one click", async (context) => {
    const {page, button, hear} = await visit(context, browser);
    page.setDefaultTimeout(20000);
    await button("Play").click();
    await page.waitForTimeout(3000);
    await page.screenshot({path: "/tmp/wb/ff.png"});
    console.log(await page.evaluate(() => context.state));
    assertPartOfRender(await hear(1), "dry.wav", "amp.nam", "--ir=ir.wav", ...FIRST_SOUND);
});
