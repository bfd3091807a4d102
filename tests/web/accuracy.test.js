// The engine against NeuralAmpModelerCore's output. The test runs itself again for the kernels with relaxed SIMD.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {fileURLToPath} from "node:url";
import {corpusCases, hasCorpus, referenceCases} from "./recorded.js";
import {assertSameSound, loadModel, tonewright} from "./support.js";

const wanted = process.env.TONEWRIGHT_TEST_KERNELS ?? "simd128";
if (wanted === "simd128") {
    WebAssembly.validate = () => false; // As in a browser without relaxed SIMD.
}

async function compareAll(context, cases) {
    let worst = 0;
    for (const {path, quality, input, frames, expected} of cases) {
        const model = await tonewright.load(readFileSync(path));
        const engine = model.createEngine({quality});
        assert.equal(engine.kernels, wanted);
        const output = engine.process(input.subarray(0, frames * model.info.inputChannels));
        worst = Math.max(worst, assertSameSound(output, expected, 1e-9, `${path} at quality ${quality}`));
    }
    assert.ok(cases.length > 25);
    context.diagnostic(`${wanted}: the worst of ${cases.length} error-to-signal ratios is ${worst.toExponential(1)}`);
}

test("the reference models match", (context) => compareAll(context, referenceCases()));

test("the corpus matches in every format", {skip: !hasCorpus && "there is no corpus"}, (context) =>
    compareAll(context, corpusCases()),
);

test("the size of a block changes no bit, and a reset forgets everything", async () => {
    const input = Float32Array.from({length: 5000}, (_, at) => Math.sin((at * at) / 9000) / 2);
    for (const name of ["wavenet_a1", "wavenet_a2", "wavenet_gated", "lstm", "convnet", "sequential_long_linear"]) {
        const engine = (await loadModel(name)).createEngine();
        const whole = engine.process(input);
        for (const block of [1, 3, 7, 128]) {
            engine.reset();
            const samples = input.slice();
            for (let at = 0; at < samples.length; at += block) {
                engine.process(samples.subarray(at, at + block), samples.subarray(at, at + block));
            }
            assert.deepEqual(samples, whole, `${name} in blocks of ${block}`);
        }
    }
});

test("all of that holds with relaxed SIMD", {skip: wanted !== "simd128"}, (context) => {
    const flags = process.versions.node.startsWith("20.") ? ["--experimental-wasm-relaxed-simd"] : [];
    const output = execFileSync(process.execPath, [...flags, "--test-reporter=tap", fileURLToPath(import.meta.url)], {
        env: {...process.env, NODE_TEST_CONTEXT: undefined, TONEWRIGHT_TEST_KERNELS: "relaxed_simd"},
        encoding: "utf8",
    });
    output.match(/relaxed_simd: .*/g).forEach((line) => context.diagnostic(line));
});
