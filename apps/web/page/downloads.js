// The buttons that hand back the model, the rig and the rendered take.
import {find} from "./dom.js";
import {nameOfSize, sizeAt} from "./facts.js";
import {download} from "./files.js";
import {stemOf} from "./gear.js";
import {attempt, clearNotices, notify} from "./notices.js";
import {encodeWav} from "./wav.js";

/** @typedef {import('./studio.js').Studio} Studio */

/** These get the size that plays, and a pedal the smallest. */
const ONE_SIZE_FORMATS = ["namb-v1", "tone3000", "pedal-a2"];

/**
 * @param {import('tonewright').Rig} rig
 * @param {string} stem
 */
function saveModel({files: {model}, parameters}, stem) {
    if (!model) {
        throw new Error("this rig has no amp; choose one first");
    }
    const choice = /** @type {HTMLSelectElement} */ (find("#format")).value;
    const format = /** @type {import('tonewright').Format | 'safetensors'} */ (choice === "packed" ? "namb" : choice);
    const name = `${stem}.${format === "nam" || format === "safetensors" ? format : "namb"}`;
    /** @type {import('tonewright').ConvertOptions} */
    const options = {packed: choice === "packed", onWarning: (warning) => notify(name, warning)};
    if (model.info.sizes.length > 1 && ONE_SIZE_FORMATS.includes(format)) {
        const size = sizeAt(model, format === "pedal-a2" ? 0 : Number(parameters.quality));
        download(name, model.convert(format, {...options, quality: size.quality}));
        notify(name, {message: `this format holds one size of the model, so it has only ${nameOfSize(size)}`});
    } else {
        download(name, model.convert(format, options));
    }
}

/**
 * @param {Studio} studio
 * @param {string} stem
 */
async function saveTake({rig, source: {name, contents}}, stem) {
    if (contents === "live") {
        throw new Error("a live input is not recorded; choose a take first");
    }
    download(`${name} - ${stem}.wav`, encodeWav(await rig.render(contents, {tail: true})));
}

/**
 * @param {Studio} studio
 * @param {import('./gear.js').Gear} gear
 */
export function connectDownloads(studio, gear) {
    /** @type {(selector: string, subject: string, save: (stem: string) => unknown) => void} */
    const connect = (selector, subject, save) => {
        const button = find(selector);
        button.onclick = async () => {
            if (button.getAttribute("aria-busy") !== "true") {
                // Disabling it would lose the keyboard's place.
                button.setAttribute("aria-busy", "true");
                clearNotices();
                const model = gear.chosenModel;
                await attempt(subject, () => save(stemOf(model?.contents.fileName ?? "") || (model?.name ?? "No amp")));
                button.setAttribute("aria-busy", "false");
            }
        };
    };
    connect("#save-model", "Cannot convert the model", (stem) => saveModel(studio.rig, stem));
    connect("#save-rig", "Cannot save the rig", (stem) => download(`${stem}.rig`, studio.rig.save()));
    connect("#save-take", "Cannot render the take", (stem) => saveTake(studio, stem));
}
