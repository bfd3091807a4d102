// Rigs in Node, against the command.
import assert from "node:assert/strict";
import {copyFileSync, writeFileSync} from "node:fs";
import {basename, join} from "node:path";
import {test} from "node:test";
import {encodeWav} from "../../apps/web/page/wav.js";
import {assertSameSound, command, loadModel, modelPath, readWav, scratch, scratchFile, tonewright} from "./support.js";

const {builtIn, createRig, listParameters, loadRig} = tonewright;
const {amp, cabinet, riff} = await builtIn();
const take = {channels: [riff.channels[0].subarray(0, 30000)], sampleRate: 44100};
const room = {channels: [cabinet.channels[0], cabinet.channels[0].toReversed()], sampleRate: 96000};
writeFileSync(join(scratch, "take.wav"), Buffer.from(encodeWav(take)));
writeFileSync(join(scratch, "room.wav"), Buffer.from(encodeWav(room)));

async function assertRendersAsCommand(rig, file) {
    command("render", file, "take.wav", "out.wav", "--force", "--tail");
    const expected = readWav(scratchFile("out.wav")).channels;
    const {channels} = await rig.render(take, {tail: true});
    assert.equal(channels.length, expected.length);
    channels.forEach((samples, index) => assertSameSound(samples, expected[index]));
}

test("the built-in amp, cabinet and riff are the demo's", () => {
    command("demo", "demo.wav", "--save-amp", "amp.nam", "--save-ir", "ir.wav", "--save-dry", "dry.wav");
    assertSameSound(cabinet.channels[0], readWav(scratchFile("ir.wav")).samples, 1e-12);
    assertSameSound(riff.channels[0], readWav(scratchFile("dry.wav")).samples, 1e-12);
    assertSameSound(
        JSON.parse(Buffer.from(amp.convert("nam")).toString()).weights,
        JSON.parse(scratchFile("amp.nam").toString()).weights,
        1e-12,
    );
});

test("the command plays a saved rig as the package does", async () => {
    const rig = await createRig({
        files: {
            model: amp,
            cabinet,
            pedal: await loadModel("lstm"),
            "b.model": await loadModel("container"),
            "b.cabinet": room,
        },
        parameters: {bass: 7, gate_on: true, output_mode: "matched", "a.pan": -0.5, quality: 0, oversampling: "2"},
    });
    writeFileSync(join(scratch, "saved.rig"), rig.save());
    await assertRendersAsCommand(rig, "saved.rig");
    const again = await loadRig(rig.save());
    assert.deepEqual(again.save(), rig.save());
    assert.deepEqual(again.parameters, rig.parameters);
    assert.equal(again.files.model, amp);
    assert.equal(again.files.pedal.fileName, "lstm.nam");
});

test("a stereo recording keeps its channels apart", async () => {
    const rig = await createRig({files: {model: amp}});
    const stereo = [take.channels[0], take.channels[0].toReversed()];
    const {channels} = await rig.render({...take, channels: stereo});
    for (const [index, samples] of stereo.entries()) {
        assert.deepEqual(channels[index], (await rig.render({...take, channels: [samples]})).channels[0]);
    }
});

test("a rig of the command's opens whole, with the files that it names", async () => {
    copyFileSync(modelPath("wavenet_a1"), join(scratch, "wavenet_a1.nam"));
    command(
        "render",
        "wavenet_a1.nam",
        "--ir",
        "room.wav",
        "--ir-channel",
        "2",
        "--treble",
        "3",
        "--set",
        "midi.11=bass",
        "--save-rig",
        "named.rig",
    );
    const rig = await loadRig(scratchFile("named.rig"), {
        findModel: (path) => loadModel(basename(path, ".nam")),
        findCabinet: (path) => readWav(scratchFile(path)),
    });
    await assertRendersAsCommand(rig, "named.rig");
    assert.deepEqual(JSON.parse(Buffer.from(rig.with({parameters: {bass: 1}}).save()).toString()).midi, {11: "bass"});
    await assert.rejects(loadRig(scratchFile("named.rig")), {path: "files.model", message: /needs wavenet_a1.nam/});
    await assert.rejects(loadRig(scratchFile("named.rig"), {findModel: () => amp, findCabinet: () => cabinet}), {
        message: /room.wav has no channel 2/,
    });
});

test("a rig never changes, and a mistake is named", async () => {
    const samples = Float32Array.of(1, 0.5);
    const rig = await createRig({files: {cabinet: {channels: [samples], sampleRate: 48000}}});
    const saved = rig.save();
    samples[1] = 0;
    assert.deepEqual(rig.with({files: {cabinet: null}, parameters: {bass: 1}}).files, {});
    assert.deepEqual(rig.save(), saved);
    /** @type {[any, RegExp][]} */
    const mistakes = [
        [{parameters: {bass: 11}}, /bass is 11, but must be a number from 0 to 10/],
        [{parameters: {bass: "7"}}, /bass is the text "7", but must be a number/],
        [{model: amp}, /model, but must be one of files, parameters/],
        [amp, /must be one of files, parameters/],
        [{parameters: {bas: 1}}, /bas, but must be one of bypass/],
        [{parameters: {output_mode: "loud"}}, /raw, normalized, calibrated, matched/],
        [{files: {amp}}, /amp, but must be one of model/],
        [{files: {model: cabinet}}, /must come from load/],
        [{files: {cabinet: amp}}, /Float32Array/],
        [{files: {cabinet: {channels: [new Float32Array(9)], sampleRate: 48000}}}, /silent/],
    ];
    mistakes.forEach(([changes, message]) =>
        assert.throws(() => rig.with(changes), {name: "TonewrightError", message}),
    );
    await assert.rejects(rig.render({...take, sampleRate: 100}), {message: /100 Hz/});
    const deafening = {channels: [Float32Array.of(3e38, 3e38)], sampleRate: 48000};
    await assert.rejects(rig.with({files: {cabinet: deafening}}).render(deafening), {message: /overflows/});
    await assert.rejects(loadRig(amp.convert("nam")), {status: "unknown-format"});
    await assert.rejects(loadRig(Buffer.from('{"tonewright_rig":1,"parameters":{"bass":11}}')), {
        path: "parameters.bass",
    });
});

test("the parameters are the command's", async () => {
    const parameters = await listParameters();
    const listing = command("parameters");
    assert.ok(parameters.length > 30 && parameters.every(({id}) => listing.includes(id)));
    assert.deepEqual(
        (await createRig()).parameters,
        Object.fromEntries(parameters.map((each) => [each.id, each.default])),
    );
});
