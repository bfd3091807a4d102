// Nothing needs freeing. It runs under --expose-gc.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {modelPath, tonewright} from "./support.js";

/** @type {WeakRef<WebAssembly.Memory>[]} */
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
        super(module, imports);
        memories.push(new WeakRef(/** @type {WebAssembly.Memory} */ (this.exports.memory)));
    }
};

/** The size of each instance that is still alive. */
async function liveMemories() {
    await new Promise((resolve) => setTimeout(resolve));
    globalThis.gc();
    return memories.flatMap((memory) => memory.deref()?.buffer.byteLength ?? []);
}

test("1,000 loads, good and bad, with an engine, a conversion and a rig for each, leave the memory as it was", async () => {
    const files = ["wavenet_a1", "lstm", "container"].map((name) => readFileSync(modelPath(name)));
    const use = async (/** @type {number} */ loads) => {
        for (let turn = 0; turn < loads; turn++) {
            const bytes = files[turn % files.length];
            await assert.rejects(tonewright.load(bytes.subarray(0, bytes.length - 9)));
            const model = await tonewright.load(bytes);
            model.createEngine().process(new Float32Array(64));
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
