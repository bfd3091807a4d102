// The package and the page in Firefox.
import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {after, test} from "node:test";
import {setTimeout} from "node:timers/promises";
import {launchFirefox} from "./browsers.js";
import {referenceCases} from "./recorded.js";
import {assertSameSound, modelPath, scratch} from "./support.js";
import {FIRST_SOUND, assertPartOfRender, visit} from "./visitor.js";

// Firefox plays only if it has an output, so it gets a sound server of its own that plays to nothing.
const socket = join(scratch, "sound");
const soundServer = spawn(
    "pulseaudio",
    [
        "-n",
        "--exit-idle-time=1800",
        "--use-pid-file=no",
        "--load=module-null-sink",
        `--load=module-native-protocol-unix socket=${socket} auth-anonymous=1`,
    ],
    {env: {PATH: process.env.PATH, HOME: scratch}, stdio: "ignore"},
);
after(() => soundServer.kill());
while (!existsSync(socket)) {
    assert.equal(soundServer.exitCode, null, "pulseaudio has ended");
    await setTimeout(50);
}
const browser = await launchFirefox({PULSE_SERVER: `unix:${socket}`});
after(() => browser.close());

test("the reference models match", async (context) => {
    const {page} = await visit(context, browser);
    for (const {path, quality, input, frames, expected} of referenceCases()) {
        const output = await page.evaluate(
            async ({text, quality, input, frames}) => {
                const model = await (await import("tonewright")).load(new TextEncoder().encode(text));
                const samples = Float32Array.from(JSON.parse(input)).subarray(0, frames * model.info.inputChannels);
                return model.createEngine({quality}).process(samples).join();
            },
            {text: readFileSync(path, "utf8"), quality, input: JSON.stringify([...input]), frames},
        );
        assertSameSound(output.split(",").map(Number), expected, 1e-9, path);
    }
});

test("one click plays the riff, and a model that is added takes over", async (context) => {
    const {page, button, hear} = await visit(context, browser);
    await button("Play").click();
    assertPartOfRender(await hear(0.5), "dry.wav", "amp.nam", "--ir=ir.wav", ...FIRST_SOUND);
    await page.locator("#chooser").setInputFiles(modelPath("wavenet_a2"));
    await page.getByRole("heading", {name: "wavenet_a2"}).waitFor();
    await page.getByRole("slider", {name: "Bass"}).press("PageUp");
    assertPartOfRender(await hear(0.5), "dry.wav", modelPath("wavenet_a2"), "--ir=ir.wav", "--bass=6", ...FIRST_SOUND);
});
