// The page in Chromium, with real clicks, keys and drops.
import assert from "node:assert/strict";
import {mkdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {after, test} from "node:test";
import {launchChromium, newPage} from "./browsers.js";
import {
    assertSameSound,
    command,
    energy,
    gainModel,
    modelPath,
    readWav,
    scratch,
    scratchFile,
    worstKink,
} from "./support.js";
import {FIRST_SOUND, RATE, SITE, assertPartOfRender, fixture, visit} from "./visitor.js";

const browser = await launchChromium(["--use-fake-device-for-media-stream", "--deny-permission-prompts"]);
after(() => browser.close());

const RADIANS = (2 * Math.PI * 440) / RATE;
const sine = fixture("sine.wav", {
    channels: [Float32Array.from({length: RATE}, (_, at) => Math.sin(at * RADIANS) / 8)],
    sampleRate: RATE,
});
const decibels = (samples) => 10 * Math.log10(energy(samples) / samples.length);
const meter = (page, name) => page.getByRole("meter", {name});

test("one click plays the built-in riff through the built-in amp, and another stops it", async (context) => {
    const {page, button, hear} = await visit(context, browser);
    await button("Play").click();
    assertPartOfRender(await hear(1), "dry.wav", "amp.nam", "--ir=ir.wav", ...FIRST_SOUND);
    for (const name of ["Input", "Output"]) {
        await meter(page, name).and(page.locator(":not([aria-valuenow='-60'])")).waitFor();
    }
    await page.getByText(/WaveNet 3 · CPU [\d.]+%/).waitFor();
    await button("Stop").click();
    await page.waitForFunction(() => window["context"].state === "closed");
    await meter(page, "Output").and(page.locator("[aria-valuenow='-60']")).waitFor();
    await button("Play").click();
    assert.ok(decibels(await hear(0.5)) > -45);
});

test("models switch while playing, with no gap or click, and at matched loudness", async (context) => {
    const {page, button, drop, hear, heardSoFar, heardFrom} = await visit(context, browser, {sampleRate: 44100});
    await drop(
        "h1",
        fixture("a.nam", gainModel(0.1, {name: "Quiet"})),
        fixture("b.nam", gainModel(-2, {name: "Loud"})),
        sine,
    );
    await page.getByRole("radio", {name: "Quiet", checked: true}).waitFor();
    await button("Play").click();
    const quiet = decibels(await hear(0.25));
    const start = await heardSoFar();
    for (const name of ["Loud", "Quiet", "Loud", "Quiet", "Loud"]) {
        await page.getByRole("radio", {name}).click();
        await page.waitForSelector("#loading", {state: "hidden"});
    }
    assert.ok(Math.abs(decibels(await hear(0.25)) - quiet) < 0.1);
    const heard = await heardFrom(start, (await heardSoFar()) - start);
    // The browser's resampling leaves a small seam where the take goes round, so that is measured with no load.
    const seam = worstKink(await hear(1.1), (RADIANS * RATE) / 44100);
    assert.ok(worstKink(heard, (RADIANS * RATE) / 44100) < 1.1 * seam + 0.001);
    const clickAndSeeLoading = (input) => {
        input.click();
        return !document.getElementById("loading").hidden;
    };
    assert.ok(await page.getByRole("switch", {name: "Match loudness"}).evaluate(clickAndSeeLoading));
    const loud = decibels(await hear(0.25));
    await page.getByRole("radio", {name: "Quiet"}).click();
    assert.ok(Math.abs(loud - decibels(await hear(0.25)) - 26.02) < 0.1);
});

test("knobs follow the mouse and the keys, and what is downloaded is what is heard", async (context) => {
    const visitor = await visit(context, browser);
    const {page, button, choose, hear} = visitor;
    const room = {channels: [readWav(scratchFile("ir.wav")).samples.slice(100)], sampleRate: 44100};
    await choose("Add models", modelPath("wavenet_a1"));
    await page.getByRole("heading", {name: "wavenet_a1"}).waitFor();
    await choose("Add cabinets", fixture("room.wav", room));
    await page.getByRole("radio", {name: /room.*44.1 kHz/, checked: true}).waitFor();
    await button("Play").click();
    await hear(0); // A slow start brings a notice, which would move the knob from under the mouse.
    await page.locator("[data-knob=bass] svg").hover();
    const {x, y, width, height} = await page.locator("[data-knob=bass] svg").boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2 - 40, {steps: 4});
    await page.mouse.up();
    await page.getByRole("slider", {name: "Treble"}).press("PageDown");
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("slider", {name: "Middle"}).press("End");
    await page.locator("[data-knob=middle] svg").dblclick();
    assert.deepEqual(await page.locator("#tone .value").allTextContents(), ["7.0", "5.0", "3.9"]);
    const flags = ["--ir=room.wav", "--bass=7", "--treble=3.9", ...FIRST_SOUND];
    assertPartOfRender(await hear(0.5), "dry.wav", modelPath("wavenet_a1"), ...flags);

    const take = await visitor.download("Rendered take");
    assert.equal(take.name, "Built-in riff - wavenet_a1.wav");
    fixture("downloaded.rig", (await visitor.download("Rig")).bytes);
    for (const sound of [[modelPath("wavenet_a1"), ...flags], ["downloaded.rig"]]) {
        command("render", ...sound, "dry.wav", "out.wav", "--force", "--tail");
        assertSameSound(readWav(take.bytes).samples, readWav(scratchFile("out.wav")).samples);
    }
});

test("a model downloads in each format, or says why it cannot", async (context) => {
    const visitor = await visit(context, browser);
    const {page} = visitor;
    await visitor.choose("Open files", modelPath("container"));
    await page.getByText("container.nam ·").waitFor();
    for (const [format, ...flags] of [
        ["nam"],
        ["namb"],
        ["packed", "--format=namb", "--packed"],
        ["namb-v1", "--format=namb-v1", "--quality=1"],
        ["tone3000", "--format=tone3000", "--quality=1"],
    ]) {
        await page.locator("#format").selectOption(format);
        const {name, bytes} = await visitor.download("Model");
        command(
            "convert",
            modelPath("container"),
            name,
            "--force",
            ...(flags.length > 0 ? flags : ["--format", format]),
        );
        assert.deepEqual(bytes, scratchFile(name), format);
    }
    await page.locator("#notices").getByText("holds one size").waitFor();
    await page.locator("#format").selectOption("pedal-a2");
    await visitor.button("Model").click();
    await page
        .locator(".error")
        .getByText(/A2 lite/)
        .waitFor();
});

test("a dropped folder's rig finds its files and plays whole, and a rig alone says what it lacks", async (context) => {
    const {page, button, drop, hear} = await visit(context, browser);
    ["set/clean", "set/lead"].forEach((folder) => mkdirSync(join(scratch, folder), {recursive: true}));
    fixture("set/clean/model.nam", readFileSync(modelPath("lstm")));
    fixture("set/lead/model.nam", readFileSync(modelPath("wavenet_a1")));
    fixture("set/Cab é.wav", scratchFile("ir.wav"));
    fixture("set/._model.nam", "\0\x05\x16\x07");
    fixture("set/notes.txt", "Turn it up");
    command(
        "render",
        "set/lead/model.nam",
        "--pedal=set/clean/model.nam",
        "--ir=set/Cab é.wav",
        "--bass=2",
        "--save-rig=set/gig.rig",
    );
    await drop("#amp", join(scratch, "set/gig.rig"));
    await page.locator(".error").getByText("it names lead/model.nam, which was not given").waitFor();
    await drop("#amp", join(scratch, "set"));
    await page.getByText("Pedal: model").waitFor();
    assert.ok(await page.locator("#notices").isHidden());
    assert.equal(await page.getByRole("radio", {name: "Cab é"}).count(), 1);
    await button("Play").click();
    assertPartOfRender(await hear(0.5), "dry.wav", "set/gig.rig");
    await button("Remove").click();
    await drop("#amp", join(scratch, "set/gig.rig")); // Now its files are known.
    await button("Remove").click();
    assertPartOfRender(await hear(0.5), "dry.wav", "set/gig.rig", "--set=pedal=");
});

test("each bad file says why while the sound goes on, and text from a file stays text", async (context) => {
    const {page, button, drop, hear} = await visit(context, browser);
    const markup = "<img src=x onerror=alert(1)>";
    await button("Play").click();
    await drop(
        "h1",
        fixture(`${markup}.nam`, "<!DOCTYPE html><p>Sign in"),
        fixture("cut.nam", gainModel(1).slice(0, 70)),
        fixture("empty.namb", ""),
        fixture("broken.wav", "RIFF    WAVEfmt "),
        fixture("short.wav", scratchFile("ir.wav").subarray(0, 2000)),
        fixture("stale.wav", Buffer.concat([scratchFile("ir.wav"), Buffer.alloc(9000, 1)])),
        fixture("silent.wav", {channels: [new Float32Array(99)], sampleRate: RATE}),
        fixture("typo.rig", '{"tonewright_rig": 1, "parameters": {"bass": 11}}'),
        fixture("marked.nam", gainModel(1, {name: markup, gear_make: markup, modeled_by: markup})),
    );
    await page.getByRole("heading", {name: markup}).waitFor();
    const notices = await page.locator("#notices li").allTextContents();
    for (const wanted of [
        /^<img.*nam: this is a web page/,
        /^cut.nam: .*(cut off|ends)/,
        /^empty.namb: the file is empty/,
        /^broken.wav: .*damaged/,
        /^short.wav: .*cut off/,
        /^stale.wav: .*states too little/,
        /^silent.wav: .*silent/,
        /^typo.rig: parameters.bass: is 11/,
    ]) {
        assert.ok(
            notices.some((notice) => wanted.test(notice)),
            `${wanted} is not in ${notices.join("\n")}`,
        );
    }
    assert.equal(await page.locator("img").count(), 1);
    await page.waitForSelector("#loading", {state: "hidden"}); // A refusal goes back to what was last heard.
    await drop("h1", modelPath("linear_3_to_1"));
    await page
        .locator(".error")
        .getByText(/channel/)
        .waitFor();
    await page.getByRole("radio", {name: markup, checked: true}).waitFor();
    assertPartOfRender(await hear(0.5), "dry.wav", "marked.nam", "--ir=short.wav", ...FIRST_SOUND);
});

test("the live input warns of feedback before it opens, and is let go of afterwards", async (context) => {
    const {page, button} = await visit(context, browser);
    await page.evaluate(() => {
        const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        window["tracks"] = [];
        navigator.mediaDevices.getUserMedia = async (wanted) => {
            const stream = await open(wanted);
            window["tracks"].push(...stream.getTracks());
            return stream;
        };
    });
    const chooseLive = async (answer) => {
        await page.getByText("Live input", {exact: true}).click();
        await page.getByRole("dialog").getByText("feedback").waitFor();
        await button(answer).click();
    };
    await chooseLive("Use the live input");
    await page.locator(".error").getByText("allow the microphone").waitFor();
    await page.getByText("Built-in riff").click();
    await page.context().grantPermissions(["microphone"]);
    await chooseLive("Cancel");
    await page.getByRole("radio", {name: "Built-in riff", checked: true}).waitFor();
    assert.equal(await page.evaluate(() => window["tracks"].length), 0);
    await chooseLive("Use the live input");
    await button("Stop").waitFor();
    // The fake input beeps, and a busy machine may lose any one beep.
    await page.waitForFunction(() => window["heard"].some((sample) => Math.abs(sample) > 0.01));
    assert.equal(await page.evaluate(() => window["tracks"][0].getSettings().echoCancellation), false);
    await button("Stop").click();
    await page.waitForFunction(() => window["tracks"][0].readyState === "ended");
});

test("the keyboard reaches every control, and switches and removes models", async (context) => {
    const {page, drop} = await visit(context, browser);
    await drop("#amp", modelPath("lstm"));
    await page.getByRole("radio", {name: "lstm", checked: true}).waitFor();
    const wanted = await page
        .locator("button, select, input:not([type=radio]), :checked")
        .filter({visible: true})
        .all();
    await page.evaluate(() => document.addEventListener("focusin", ({target}) => (target["reached"] = true)));
    for (let presses = 0; presses < wanted.length; presses++) {
        await page.keyboard.press("Tab");
    }
    for (const control of wanted) {
        assert.ok(await control.evaluate((element) => element["reached"]), await control.ariaSnapshot());
    }
    await page.getByRole("radio", {name: "lstm"}).press("ArrowUp");
    await page.getByRole("heading", {name: "Tonewright Overdrive"}).waitFor();
    for (const key of ["ArrowDown", "Tab", "Enter"]) {
        await page.keyboard.press(key);
    }
    await page.getByRole("heading", {name: "Tonewright Overdrive"}).waitFor();
    assert.equal(await page.locator("#models li").count(), 1);
    assert.equal(await page.locator("#models :focus").count(), 1);
});

test("it fits one screen, and a phone's width, in light and in dark", async (context) => {
    const {page, drop} = await visit(context, browser);
    const long = "W".repeat(150);
    await drop("h1", fixture(`${long}.nam`, gainModel(1, {name: long, gear_make: long})), fixture(`${long}.txt`, "?"));
    await page.getByRole("heading", {name: long}).waitFor();
    const extent = () =>
        page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    assert.deepEqual(await extent(), [1280, 720]);
    for (const width of [320, 768, 960]) {
        await page.setViewportSize({width, height: 720});
        assert.equal((await extent())[0], width);
    }
    for (const [colorScheme, colour] of /** @type {const} */ ([
        ["dark", "rgb(15, 16, 19)"],
        ["light", "rgb(233, 235, 239)"],
    ])) {
        await page.emulateMedia({colorScheme});
        assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), colour);
    }
});

test("a server that lacks the module is named as the cause", async () => {
    const page = await newPage(browser);
    await page.route("**/*.wasm", (route) => route.fulfill({status: 404}));
    await page.goto(SITE);
    await page
        .locator(".error")
        .getByText(/cannot fetch .*wasm: the server said 404/)
        .waitFor();
});
