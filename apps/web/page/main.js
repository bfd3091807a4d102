// Puts the page together, and shows the studio's state whenever that changes.
import {builtIn, createRig, listParameters} from "tonewright";
import {elementWithText, find, findAll, showText} from "./dom.js";
import {connectDownloads} from "./downloads.js";
import {connectDrops} from "./drops.js";
import {factsOfModel, summaryOfAudio, summaryOfModel} from "./facts.js";
import {Gear, nameOfModel, stemOf} from "./gear.js";
import {Knob} from "./knob.js";
import {Meter} from "./meter.js";
import {attempt, clearNotices, notify} from "./notices.js";
import {Studio} from "./studio.js";

/** The slots that only a rig file fills. */
const EXTRA_SLOTS = {pedal: "Pedal", "b.model": "B amp", "b.pedal": "B pedal", "b.cabinet": "B cabinet"};
const METER_MS = 40;

/**
 * Returns the function that shows their values.
 * @param {Studio} studio
 * @param {import('tonewright').Parameter[]} parameters
 */
function connectControls(studio, parameters) {
    const byId = Object.fromEntries(parameters.map((parameter) => [parameter.id, parameter]));
    const knobs = findAll("[data-knob]").map((element) => {
        const {knob: id = "", needs} = element.dataset;
        const knob = new Knob(element, byId[id], (value) => studio.set(id, value));
        return () => {
            const {parameters: values, files} = studio.rig;
            const hasSizes = Object.values(files).some((file) => file && "info" in file && file.info.sizes.length > 1);
            knob.show(Number(values[id]), id === "quality" ? !hasSizes : needs !== undefined && !values[needs]);
        };
    });
    const switches = /** @type {HTMLInputElement[]} */ (findAll("[data-switch]")).map((input) => {
        const id = input.dataset.switch ?? "";
        input.setAttribute("aria-label", byId[id].name);
        input.onchange = () => studio.set(id, input.checked);
        return () => Object.assign(input, {checked: studio.rig.parameters[id]});
    });
    const matched = /** @type {HTMLInputElement} */ (find("#matched"));
    matched.onchange = () =>
        studio.setRig("The sound", studio.rig.with({parameters: {output_mode: matched.checked ? "matched" : "raw"}}));
    return () => {
        [...knobs, ...switches].forEach((show) => show());
        matched.checked = studio.rig.parameters.output_mode === "matched";
    };
}

/**
 * @param {Studio} studio
 * @param {Gear} gear
 */
function showGear({rig: {files, parameters}, source, refresh}, gear) {
    const quality = Number(parameters.quality);
    gear.takes.show(source, (take) => (take === "live" ? "A guitar, plugged in" : summaryOfAudio(take)));
    gear.models.show(gear.chosenModel, (model) => summaryOfModel(model, quality, refresh));
    gear.cabinets.show(gear.chosenCabinet, summaryOfAudio);

    showText(find("#model-name"), files.model ? nameOfModel(files.model) : "No amp");
    find("#facts").replaceChildren(
        ...(files.model ? factsOfModel(files.model, quality) : []).flatMap(([label, text]) => [
            elementWithText("dt", label),
            showText(document.createElement("dd"), text),
        ]),
    );
    const hasOwnCabinet = !gear.chosenModel?.permanent && files.model?.info.gearType?.includes("cab");
    find("#two-cabinets").hidden = !(hasOwnCabinet && files.cabinet && parameters.cabinet_on);

    const extras = Object.entries(EXTRA_SLOTS).flatMap(([slot, label]) => {
        const file = files[/** @type {keyof EXTRA_SLOTS} */ (slot)];
        return file ? `${label}: ${"info" in file ? nameOfModel(file) : stemOf(file.fileName || "Unnamed")}` : [];
    });
    find("#extras").hidden = extras.length === 0;
    find("#extra-names").textContent = extras.join(" · ");
}

/** @param {Studio} studio */
async function runMeters(studio) {
    const input = new Meter(find("#input-meter"));
    const output = new Meter(find("#output-meter"));
    for (;;) {
        const meters = await studio.readMeters();
        if (meters) {
            input.show(meters.inputPeak);
            output.show(meters.outputPeak);
        } else {
            input.clear();
            output.clear();
        }
        if (meters?.overflowed) {
            clearNotices();
            notify("The sound", {message: "it overflowed and was muted; turn the input down, or choose other gear"});
        }
        await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), METER_MS));
    }
}

async function start() {
    const {amp, cabinet, riff} = await builtIn();
    const rig = await createRig({
        files: {model: amp, cabinet},
        parameters: {output_mode: "matched", gate_on: true, dc_blocker: true},
    });
    const parameters = await listParameters();
    const play = /** @type {HTMLButtonElement} */ (find("#play"));

    const studio = new Studio(rig, {name: "Built-in riff", contents: riff, permanent: true}, () => {
        showControls();
        showGear(studio, gear);
        document.body.classList.toggle("playing", studio.isPlaying);
        find("span", play).textContent = studio.isPlaying ? "Stop" : "Play";
        find("#loading").hidden = !studio.isLoading;
    });
    const showControls = connectControls(studio, parameters);
    const gear = new Gear(studio);
    gear.takes.add({name: "Live input", contents: "live", permanent: true});
    gear.takes.add(studio.source);
    gear.models.add({name: nameOfModel(amp), contents: amp, permanent: true});
    gear.cabinets.add({name: "Built-in cabinet", contents: cabinet, permanent: true});

    play.onclick = () => {
        clearNotices();
        attempt("Cannot play", () => (studio.isPlaying ? studio.stop() : studio.play()));
    };
    find("#remove-extras").onclick = () => {
        const files = Object.fromEntries(Object.keys(EXTRA_SLOTS).map((slot) => [slot, null]));
        studio.setRig("The rig", studio.rig.with({files, parameters: {"a.pan": 0, "a.level": 0}}));
        play.focus({preventScroll: true});
    };
    connectDrops(gear);
    connectDownloads(studio, gear);
    studio.refresh();
    runMeters(studio);
    find("main").inert = false;
    play.disabled = false;
}

await attempt("Tonewright cannot start", start);
find("#not-started").hidden = true;
