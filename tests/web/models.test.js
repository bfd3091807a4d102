// Loading, describing and converting in Node, against the command.
import assert from "node:assert/strict";
import {readFileSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {REFERENCE, command, gainModel, loadModel, modelPath, scratchFile, tonewright} from "./support.js";

const {TonewrightError, load} = tonewright;

test("a model plays from any kind of bytes, which the caller may then reuse", async () => {
    const text = Buffer.from(gainModel(0.5));
    const padded = Uint8Array.from([1, 2, 3, ...text, 4]);
    for (const bytes of [text, Uint8Array.from(text).buffer, new DataView(padded.buffer, 3, text.length)]) {
        const loading = load(bytes);
        const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
        const kept = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
        kept.reverse();
        const output = (await loading).createEngine().process(Float32Array.of(1, -0.5, NaN));
        assert.deepEqual(output, Float32Array.of(0.5, -0.25, 0));
        kept.reverse();
    }
});

test("the information has the metadata as text, and every size", async () => {
    const metadata = {name: "<b>Grüße 🎸</b>", loudness: -12.5, mine: [1, {a: null}]};
    const {info} = await load(Buffer.from(`\uFEFF${gainModel(1, metadata).replaceAll(",", ",\r\n")}`));
    assert.deepEqual(
        [info.name, info.loudness, info.modeledBy, info.inputLevelDbu],
        [metadata.name, -12.5, null, null],
    );
    assert.deepEqual([info.format, info.architecture, info.sampleRate], ["nam", "Linear", 48000]);
    assert.deepEqual(info.metadata, metadata);
    assert.equal((await loadModel("lstm_without_rate")).info.sampleRate, null);
    const {sizes} = (await loadModel("wavenet_slimmable")).info;
    assert.equal(sizes.length, 3);
    assert.ok(sizes[0].quality === 0 && sizes[0].multiplyAdds < sizes[1].multiplyAdds);
});

test("every conversion gives the command's bytes, or its refusal", async () => {
    /** @type {[import("tonewright").Format, import("tonewright").ConvertOptions, ...string[]][]} */
    const ways = [
        ["nam", {}],
        ["namb", {}],
        ["namb-v1", {}],
        ["tone3000", {}],
        ["pedal-a2", {}],
        ["namb", {packed: true}, "--packed"],
        ["namb", {layout: "auto", quality: 0}, "--layout=auto", "--quality=0"],
    ];
    let same = 0;
    for (const file of readdirSync(join(REFERENCE, "models"))) {
        const name = file.replace(".nam", "");
        const model = await loadModel(name);
        for (const [format, options, ...flags] of ways) {
            try {
                command("convert", modelPath(name), "converted", "--force", "--format", format, ...flags);
            } catch ({stderr}) {
                assert.throws(
                    () => model.convert(format, options),
                    (error) => error instanceof TonewrightError && stderr.includes(error.message),
                );
                continue;
            }
            const bytes = model.convert(format, options);
            assert.ok(scratchFile("converted").equals(bytes), `${name} as ${format} ${flags}`);
            assert.equal((await load(bytes)).info.format, format);
            same++;
        }
        command("export", modelPath(name), "tensors.safetensors", "--force");
        assert.ok(scratchFile("tensors.safetensors").equals(model.convert("safetensors")), name);
    }
    assert.ok(same > 100);
});

test("a conversion tells of what it loses", async () => {
    const warnings = [];
    (await load(Buffer.from(gainModel(1, {name: "Lost"})))).convert("tone3000", {
        onWarning: (each) => warnings.push(each),
    });
    assert.match(warnings[0].message, /name|metadata/);
});

test("errors keep the library's message, code and place", async () => {
    const damaged = (await loadModel("lstm")).convert("namb");
    damaged[damaged.length - 1] ^= 1;
    await assert.rejects(load(damaged), {
        name: "TonewrightError",
        status: "damaged",
        code: 1201,
        message: /checksum|CRC/,
    });
    await assert.rejects(load(Buffer.from("<!DOCTYPE html><p>Sign in")), {
        status: "unknown-format",
        message: /web page/,
    });
    await assert.rejects(load(new ArrayBuffer(0)), {message: /empty/});
    await assert.rejects(load(Buffer.from(gainModel(1).replace('"bias":false', '"bias":[]'))), {path: "config.bias"});
    await assert.rejects(load(Buffer.from(`{"a":${"[".repeat(100000)}`)), TonewrightError);
});

test("mistaken arguments are named", async () => {
    const model = await loadModel("linear_2_to_2");
    const wrong = /** @type {any} */ ("amp.nam");
    await assert.rejects(load(wrong), {status: "argument", message: /bytes/});
    assert.throws(() => model.convert(wrong), {message: /amp.nam, but must be one of namb, .*safetensors/});
    assert.throws(() => model.createEngine(/** @type {any} */ (44100)), {message: /an object, such as {quality}/});
    assert.throws(() => model.createEngine(/** @type {any} */ ({sampleRate: 44100})), {message: /sampleRate, but/});
    assert.throws(() => model.createEngine().process(new Float32Array(4), /** @type {any} */ (new Int16Array(4))), {
        message: /output must be a Float32Array/,
    });
    assert.throws(() => model.createEngine({quality: 2}), {status: "argument", message: /quality/});
    assert.throws(() => model.createEngine().process(wrong), {message: /Float32Array/});
    assert.throws(() => model.createEngine().process(new Float32Array(3)), {message: /whole frames/});
    assert.throws(() => model.createEngine().process(new Float32Array(4), new Float32Array(2)), {message: /needs 4/});
});

test("a file that is cut off or spoiled anywhere is refused or plays, and never traps", async () => {
    const model = await loadModel("wavenet_condition");
    let seed = 1;
    const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;
    let refused = 0;
    for (const format of /** @type {const} */ (["nam", "namb", "tone3000"])) {
        const whole = model.convert(format);
        for (let turn = 0; turn < 200; turn++) {
            const bytes = whole.slice(0, turn % 2 ? random(whole.length) : undefined);
            bytes[random(whole.length)] = random(256);
            await load(bytes)
                .then((spoiled) => spoiled.createEngine().process(new Float32Array(64)))
                .catch((error) => {
                    assert.ok(error instanceof TonewrightError, error);
                    refused++;
                });
        }
    }
    assert.ok(refused > 300);
    assert.deepEqual((await load(readFileSync(modelPath("wavenet_condition")))).info, model.info);
});
