// The node and its processor over a stand-in for Web Audio, where the test decides when each block plays.
import assert from "node:assert/strict";
import {test} from "node:test";
import {getHeapSpaceStatistics, setFlagsFromString} from "node:v8";
import {liveMemories} from "./memories.js";

const FRAMES = 128;
const RADIANS = 0.05;

// Optimised code would hide an allocation that a browser makes until it has optimised.
setFlagsFromString("--no-opt");

/** Two ends that deliver in order, a moment later. */
function portPair() {
    const ports = [0, 1].map((own) => ({
        onmessage: null,
        postMessage(message, transfer) {
            const data = structuredClone(message, {transfer});
            setImmediate(() => ports[1 - own].onmessage({data}));
        },
    }));
    return ports;
}

let Processor;
let nextPort;
Object.assign(globalThis, {
    registerProcessor: (_, given) => (Processor = given),
    AudioWorkletProcessor: class {
        port = nextPort;
    },
    AudioWorkletNode: class extends EventTarget {
        constructor(context, _, options) {
            super();
            const [port, otherEnd] = portPair();
            Object.assign(this, {port});
            nextPort = otherEnd;
            context.processor = new Processor(options);
        }

        disconnect() {}
    },
});
const {gainModel, loadModel, tonewright, worstKink} = await import("./support.js");

function rigOfGain(gain) {
    return tonewright.load(Buffer.from(gainModel(gain))).then((model) => tonewright.createRig({files: {model}}));
}

/** A node that hears a sine. */
async function start(rig, sampleRate = 48000) {
    const context = /** @type {any} */ ({sampleRate, audioWorklet: {addModule: (url) => import(url)}});
    const node = await tonewright.createRigNode(context, rig);
    const inputs = [[new Float32Array(FRAMES)]];
    const outputs = [[new Float32Array(FRAMES), new Float32Array(FRAMES)]];
    const heard = [];
    const play = (blocks) => {
        for (let block = 0; block < blocks; block++) {
            inputs[0][0].set(inputs[0][0].map((_, at) => Math.sin((heard.length + at) * RADIANS)));
            assert.ok(context.processor.process(inputs, outputs));
            heard.push(...outputs[0][1]);
        }
        return Math.max(...outputs[0][0]);
    };
    /** Plays a block between any two messages. */
    const playDuring = async (task) => {
        let ended = false;
        task.catch(() => {}).then(() => (ended = true));
        while (!ended) {
            play(1);
            await new Promise(setImmediate);
        }
        return task;
    };
    return {node, processor: context.processor, inputs, outputs, heard, play, playDuring};
}

function assertNear(actual, expected) {
    assert.ok(Math.abs(actual / expected - 1) < 0.002, `${actual} is not ${expected}`);
}

test("rigs that follow each other faster than they fade make no click, and the last one plays", async () => {
    const {node, heard, play, playDuring} = await start(await rigOfGain(1));
    for (const gain of [-1, 0.5, -0.8, 1, 0.25]) {
        await playDuring(node.setRig(await rigOfGain(gain)));
    }
    assertNear(play(40), 0.25);
    assert.ok(worstKink(heard, RADIANS) < 0.001);
});

test("a knob that is turned during a load is heard on the new rig, and an overtaken rig is not heard", async () => {
    const {node, heard, play, playDuring} = await start(await rigOfGain(0.1));
    const [overtaken, wanted] = await Promise.all([rigOfGain(50), rigOfGain(0.5)]);
    const loads = Promise.all([node.setRig(overtaken), node.setRig(wanted)]);
    await new Promise(setImmediate);
    await playDuring(Promise.all([node.set("output_gain", -20), loads]));
    assertNear(play(40), 0.05);
    assert.equal(node.rig.parameters.output_gain, -20);
    assert.ok(heard.every((sample) => Math.abs(sample) < 0.5));
});

test("after a refused rig the sound goes on as it was", async () => {
    const good = await rigOfGain(0.5);
    const {node, heard, play, playDuring} = await start(good);
    const refused = good.with({files: {model: await loadModel("linear_3_to_1")}});
    await assert.rejects(playDuring(node.setRig(refused)), {status: "unsupported", path: "files.model"});
    await assert.rejects(node.set("bass", 11), {status: "argument"});
    assert.equal(node.rig, good);
    assertNear(play(40), 0.5);
    assert.ok(worstKink(heard, RADIANS) < 1e-5);
});

test("1,000 rigs leave the memory as it was", async () => {
    const {amp, cabinet} = await tonewright.builtIn();
    const rigs = [await tonewright.createRig({files: {model: amp, cabinet}}), await rigOfGain(1)];
    const {node, processor, inputs, outputs} = await start(rigs[0]);
    const load = async (count) => {
        for (let turn = 0; turn < count; turn++) {
            await node.setRig(rigs[turn % 50 === 0 ? 0 : 1]);
            for (let block = 0; block < 16; block++) {
                processor.process(inputs, outputs);
            }
        }
    };
    await load(150);
    const before = await liveMemories();
    await load(1000);
    assert.deepEqual(await liveMemories(), before);
    node.close();
});

test("the meters, the latency, and closing", async () => {
    const {node, processor, outputs, play} = await start(await rigOfGain(0.5), 44100);
    assert.ok(node.latency > 0);
    play(20);
    await node.readMeters();
    play(20);
    const meters = await node.readMeters();
    assertNear(meters.inputPeak, 1);
    assertNear(meters.outputPeak, 0.5);
    processor.process([[]], outputs); // Nothing is connected.
    assert.equal((await node.readMeters()).inputPeak, 0);
    node.close();
    await assert.rejects(node.readMeters(), {message: /closed/});
    await new Promise(setImmediate);
    assert.equal(processor.process([[]], outputs), false);
});

test("the callback allocates nothing, even while it takes up a rig and fades", async () => {
    const {amp, cabinet} = await tonewright.builtIn();
    const rig = await tonewright.createRig({files: {model: amp, cabinet}, parameters: {output_mode: "matched"}});
    const {node, processor, inputs, outputs, play} = await start(rig, 44100);
    const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
    const allocatedBy = (blocks) => {
        globalThis.gc();
        const before = youngBytes();
        for (let block = 0; block < blocks; block++) {
            processor.process(inputs, outputs);
        }
        return youngBytes() - before;
    };
    // Measuring allocates a little, and so does compiling a function, so the least of several turns counts.
    const withBlocks = [];
    const without = [];
    for (let turn = 0; turn < 8; turn++) {
        play(1);
        await node.setRig(rig);
        withBlocks.push(allocatedBy(200));
        without.push(allocatedBy(0));
    }
    assert.ok(Math.min(...withBlocks) <= Math.max(...without.slice(1)), `${withBlocks} against ${without}`);
});
