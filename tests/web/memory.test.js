// Nothing needs freeing.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {liveMemories} from "./memories.js";
import {loadModel, modelPath, tonewright} from "./support.js";

test("1,000 loads, good and bad, with a conversion and a rig for each, leave the memory as it was", async () => {
    const files = ["wavenet_a1", "lstm", "container"].map((name) => readFileSync(modelPath(name)));
    const use = async (/** @type {number} */ loads) => {
        for (let turn = 0; turn < loads; turn++) {
            const bytes = files[turn % files.length];
            await assert.rejects(tonewright.load(bytes.subarray(0, bytes.length - 9)));
            const model = await tonewright.load(bytes);
            model.convert("namb");
            await tonewright.loadRig((await tonewright.createRig({files: {model}})).save());
        }
    };
    await use(30);
    const before = await liveMemories();
    assert.equal(before.length, 1);
    await use(1000);
    assert.deepEqual(await liveMemories(), before);
});

test("of 1,000 engines only those that are kept stay, and they play on", async () => {
    const model = await loadModel("wavenet_a1");
    const input = Float32Array.from({length: 64}, (_, at) => Math.sin(at));
    const kept = model.createEngine();
    const expected = model.createEngine().process(input);
    const before = await liveMemories();
    for (let turn = 0; turn < 1000; turn++) {
        model.createEngine().process(input);
    }
    const after = await liveMemories();
    assert.ok(after.length <= before.length + 1 && Math.max(...after) < 9 << 20, `${after}`);
    assert.deepEqual(kept.process(input), expected);
});
