import {checkedCopyOfAudio} from "./audio.js";
import {inBackground} from "./background.js";
import {builtIn} from "./built-in.js";
import {copyOfBytes} from "./bytes.js";
import {getLibrary} from "./compile.js";
import {TonewrightError, argumentError, checkedOptions, indexOfChoice} from "./error.js";
import {Model, modelSources, writeModel} from "./model.js";
import {indexOfParameter, numberOf, parameterTable, valueOf} from "./parameters.js";
import {withRigFile} from "./recipe.js";

/** @typedef {import('./audio.js').Audio} Audio */
/** @typedef {import('./error.js').Report} Report */
/** @typedef {import('./library.js').Library} Library */
/** @typedef {import('./recipe.js').Recipe} Recipe */

/**
 * What plays, by the id of its slot. A slot that is null or left out is empty.
 * @typedef {{
 *     model?: Model | null, pedal?: Model | null, cabinet?: Audio | null,
 *     'b.model'?: Model | null, 'b.pedal'?: Model | null, 'b.cabinet'?: Audio | null,
 * }} RigFiles
 */

/**
 * @typedef {object} RigChanges
 * @property {RigFiles} [files]
 * @property {Record<string, import('./parameters.js').Value>} [parameters] By their ids; see listParameters().
 */

const SLOTS = ["model", "pedal", "cabinet", "b.model", "b.pedal", "b.cabinet"];
const BUILT_IN_PATH = "built-in";
const BOTH_CHANNELS = 0;

/** @type {WeakMap<Rig, Recipe>} */
const recipes = new WeakMap();

/** @param {Rig} rig */
export function recipeOf(rig) {
    const recipe = recipes.get(rig);
    if (!recipe) {
        throw argumentError("the rig must come from createRig() or loadRig()");
    }
    return recipe;
}

/** @param {string} slot */
function holdsCabinet(slot) {
    return slot.endsWith("cabinet");
}

/**
 * @param {Library} library
 * @param {string} slot
 * @param {Model | Audio} contents
 */
function checkedSource(library, slot, contents) {
    if (holdsCabinet(slot)) {
        const cabinet = checkedCopyOfAudio(/** @type {Audio} */ (contents), slot);
        library.withScratch((scratch) =>
            withRigFile(scratch, {values: [], slots: {[slot]: cabinet}, midi: []}, () => {}),
        );
        return cabinet;
    }
    const source = modelSources.get(contents);
    if (!source) {
        throw argumentError(`${slot} must come from load()`);
    }
    return source;
}

/** A whole sound, as in a .rig file: models, cabinets and a value for each parameter. It never changes. */
export class Rig {
    #library;

    /**
     * @internal
     * @param {Library} library
     * @param {Recipe} recipe
     * @param {RigFiles} files
     */
    constructor(library, recipe, files) {
        this.#library = library;
        recipes.set(this, recipe);
        /** @readonly */
        this.files = Object.freeze(files);
        /**
         * Every parameter's value, by its id.
         * @readonly
         */
        this.parameters = Object.freeze(
            Object.fromEntries(
                parameterTable(library).map((parameter, index) => [
                    parameter.id,
                    valueOf(parameter, recipe.values[index]),
                ]),
            ),
        );
    }

    /**
     * Returns a rig with these changes.
     * @param {RigChanges} changes
     * @returns {Rig}
     */
    with(changes) {
        const {files = {}, parameters = {}} = checkedOptions(changes, ["files", "parameters"]);
        const table = parameterTable(this.#library);
        const old = recipeOf(this);
        const recipe = {values: [...old.values], slots: {...old.slots}, midi: old.midi};
        for (const [id, value] of Object.entries(parameters)) {
            const index = indexOfParameter(table, id);
            recipe.values[index] = numberOf(table[index], value);
        }
        for (const [slot, contents] of Object.entries(files)) {
            indexOfChoice(SLOTS, slot, "a slot's id");
            delete recipe.slots[slot];
            if (contents) {
                recipe.slots[slot] = checkedSource(this.#library, slot, contents);
            }
        }
        const filled = Object.entries({...this.files, ...files}).filter(([, contents]) => contents);
        return new Rig(this.#library, recipe, Object.fromEntries(filled));
    }

    /** Returns a .rig file with every model and cabinet inside, which the command and the plugins open. */
    save() {
        return this.#library.withScratch((scratch) =>
            withRigFile(scratch, recipeOf(this), (file) => scratch.call("rig_write", file).file),
        );
    }

    /**
     * Plays a recording through the rig as `tonewright render` does: at top quality, and with no delay. In a browser a
     * worker does the work. The result is stereo if the recording, a cabinet or a pan is.
     * @param {Audio} recording
     * @param {{tail?: boolean}} [options] With `tail`, it goes on after the recording until the rig has rung out.
     * @returns {Promise<Audio>}
     */
    async render(recording, {tail = false} = {}) {
        return inBackground(
            this.#library,
            "render",
            recipeOf(this),
            checkedCopyOfAudio(recording, "the recording"),
            tail,
        );
    }
}

/**
 * Makes a rig. The parameters' defaults give the bare model.
 * @param {RigChanges} [contents]
 */
export async function createRig(contents = {}) {
    const library = await getLibrary();
    const values = parameterTable(library).map((parameter) => numberOf(parameter, parameter.default));
    return new Rig(library, {values, slots: {}, midi: []}, {}).with(contents);
}

/**
 * @param {import('./instance.js').Instance} scratch
 * @param {Uint8Array} bytes
 */
function takeApart(scratch, bytes) {
    const {result: file, warnings} = scratch.call("rig_load", bytes, bytes.length);
    try {
        const {values, slots = [], midi = []} = scratch.call("rig_describe", file).records;
        for (const slot of slots) {
            slot.bytes = slot.model === 0 ? null : writeModel(scratch, slot.model, "namb", {packed: true}).file;
        }
        return {values: values.map(({value}) => value), slots, midi, warnings};
    } finally {
        scratch.call("rig_free", file);
    }
}

/**
 * @param {Audio} cabinet
 * @param {{id: string, path: string, channel: number}} slot
 */
function chooseChannel(cabinet, {id, path, channel}) {
    const count = cabinet.channels.length;
    if (channel > count) {
        throw new TonewrightError({
            status: "invalid",
            path: `files.${id}`,
            message: `${path} has no channel ${channel}, only ${count}`,
        });
    }
    return {
        ...cabinet,
        channels: channel === BOTH_CHANNELS ? cabinet.channels.slice(0, 2) : [cabinet.channels[channel - 1]],
    };
}

/**
 * Finds a file that a rig names and does not hold. It gives nothing if there is none.
 * @template T
 * @typedef {(path: string) => T | null | undefined | Promise<T | null | undefined>} Finder
 */

/**
 * @typedef {object} LoadRigOptions
 * @property {Finder<Model>} [findModel]
 * @property {Finder<Audio>} [findCabinet] It gives all the file's channels, and the rig picks from them.
 * @property {(warning: Report) => void} [onWarning]
 */

/**
 * @param {Library} library
 * @param {any} slot A record from rig_describe(), with the `bytes` of any model.
 * @param {LoadRigOptions} options
 * @returns {Promise<Model | Audio>}
 */
async function contentsOf(library, slot, {findModel, findCabinet}) {
    const {id, path, bytes, left, right, sampleRate} = slot;
    const fileName = path.split("/").pop();
    if (bytes) {
        return new Model(library, {bytes, fileName, builtIn: false});
    }
    if (left) {
        return {channels: right ? [left, right] : [left], sampleRate, fileName};
    }
    if (path === BUILT_IN_PATH && !holdsCabinet(id)) {
        return (await builtIn()).amp;
    }
    const found = await (holdsCabinet(id) ? findCabinet : findModel)?.(path);
    if (!found) {
        throw new TonewrightError({
            status: "io",
            path: `files.${id}`,
            message: `the rig needs ${path}, which it does not hold`,
        });
    }
    return holdsCabinet(id) ? chooseChannel(/** @type {Audio} */ (found), slot) : found;
}

/**
 * Loads a .rig file. Any other kind of file gives a TonewrightError with the status 'unknown-format'.
 * @param {import('./bytes.js').Bytes} bytes
 * @param {LoadRigOptions} [options]
 */
export async function loadRig(bytes, options = {}) {
    const copy = copyOfBytes(bytes);
    const library = await getLibrary();
    const {values, slots, midi, warnings} = library.withScratch((scratch) => takeApart(scratch, copy));
    warnings.forEach((warning) => options.onWarning?.(warning));
    /** @type {Record<string, Model | Audio>} */
    const files = {};
    for (const slot of slots) {
        files[slot.id] = await contentsOf(library, slot, options);
    }
    return new Rig(library, {values, slots: {}, midi}, {}).with({files});
}
