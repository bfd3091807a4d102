import {copyOfBytes} from "./bytes.js";
import {getLibrary} from "./compile.js";
import {Engine} from "./engine.js";
import {checkedOptions, indexOfChoice} from "./error.js";

// In the order of tw_format and tw_layout.
const FORMATS = /** @type {const} */ (["namb", "namb-v1", "tone3000", "nam", "pedal-a2"]);
const LAYOUTS = /** @type {const} */ (["original", "gate-major", "interleaved4"]);
const AUTO_LAYOUT = 256;
const ALL_SIZES = -1;

/** @typedef {(typeof FORMATS)[number]} Format */
/** @typedef {(typeof LAYOUTS)[number]} Layout */
/** @typedef {import('./error.js').Report} Report */
/** @typedef {import('./instance.js').Instance} Instance */

/**
 * One size of a model. Most models have only one.
 * @typedef {object} ModelSize
 * @property {number} quality The lowest quality that plays it.
 * @property {string} architecture
 * @property {string | null} preset The stock shape that it has, such as "A1 standard".
 * @property {string} shape Such as "16/8" for a WaveNet's channels, or "2x8" for an LSTM's layers and units.
 * @property {number} weightCount
 * @property {number | null} receptiveField In samples. An LSTM's has no bound.
 * @property {number} multiplyAdds For one frame.
 */

/**
 * What a file does not state is null. Its text is as the file has it, so a page must keep it out of HTML.
 * @typedef {object} ModelInfo
 * @property {Format} format Of the file that it was loaded from.
 * @property {Layout} layout
 * @property {boolean} packed
 * @property {string} version
 * @property {string} architecture As .nam names it, such as "WaveNet".
 * @property {number} weightCount
 * @property {number | null} sampleRate A model that states none is played at 48000 Hz.
 * @property {number} inputChannels
 * @property {number} outputChannels
 * @property {string | null} name
 * @property {string | null} modeledBy
 * @property {string | null} gearMake
 * @property {string | null} gearModel
 * @property {string | null} gearType
 * @property {string | null} toneType
 * @property {number | null} loudness In dB.
 * @property {number | null} inputLevelDbu
 * @property {number | null} outputLevelDbu
 * @property {Record<string, unknown> | null} metadata All of it.
 * @property {ModelSize[]} sizes Those that can be played, from the smallest.
 */

/**
 * @typedef {object} ConvertOptions
 * @property {number} [quality] From 0 to 1, writes only the size that plays at that quality.
 * @property {Layout | 'auto'} [layout] For 'namb'.
 * @property {boolean} [packed] For 'namb': makes a container much smaller, but only Tonewright reads the file.
 * @property {(warning: Report) => void} [onWarning] Hears of what the file loses, or other players will get wrong.
 */

/**
 * A model as data that can be posted to a worker.
 * @typedef {{bytes: Uint8Array, fileName: string, builtIn: boolean}} ModelSource
 */

/** @type {WeakMap<object, ModelSource>} */
export const modelSources = new WeakMap();

/**
 * @template T
 * @param {Instance} instance
 * @param {Uint8Array} bytes
 * @param {boolean} strict
 * @param {(model: number, warnings: Report[]) => T} task
 */
function withModel(instance, bytes, strict, task) {
    const {result, warnings} = instance.call("model_load", bytes, bytes.length, strict);
    try {
        return task(result, warnings);
    } finally {
        instance.call("model_free", result);
    }
}

/**
 * @param {Instance} instance
 * @param {number} model
 * @returns {ModelInfo}
 */
function describe(instance, model) {
    const {
        models: [info],
        sizes = [],
    } = instance.call("model_describe", model).records;
    return {
        ...info,
        format: FORMATS[info.format],
        layout: LAYOUTS[info.layout],
        metadata: JSON.parse(info.metadata),
        sizes,
    };
}

/**
 * @param {Instance} instance
 * @param {number} model
 * @param {Format} format
 * @param {ConvertOptions} options
 */
export function writeModel(instance, model, format, {quality = ALL_SIZES, layout = "original", packed = false}) {
    const layoutIndex = layout === "auto" ? AUTO_LAYOUT : indexOfChoice(LAYOUTS, layout, "the layout");
    return instance.call("model_write", model, FORMATS.indexOf(format), layoutIndex, Boolean(packed), Number(quality));
}

/** A checked amp model. It never changes. */
export class Model {
    #library;
    #bytes;

    /**
     * @internal
     * @param {import('./library.js').Library} library
     * @param {ModelSource} source
     */
    constructor(library, source, strict = false) {
        const {info, warnings} = library.withScratch((scratch) =>
            withModel(scratch, source.bytes, strict, (model, warnings) => ({info: describe(scratch, model), warnings})),
        );
        this.#library = library;
        this.#bytes = source.bytes;
        modelSources.set(this, source);
        /** @readonly */
        this.info = info;
        /**
         * What was odd about its file.
         * @readonly
         */
        this.warnings = warnings;
        /**
         * The name that a saved rig gives it, or "".
         * @readonly
         */
        this.fileName = source.fileName;
    }

    /** @param {{quality?: number}} [options] From 0 (cheapest) to 1 (the default), for a model with several sizes. */
    createEngine(options = {}) {
        const {quality = 1} = checkedOptions(options, ["quality"]);
        return this.#library.withLastingInstance((instance) =>
            withModel(instance, this.#bytes, false, (model) => new Engine(instance, model, this.info, Number(quality))),
        );
    }

    /**
     * Returns a file with the same bytes as `tonewright convert` writes. A format that cannot hold the model throws.
     * @param {Format | 'safetensors'} format
     * @param {ConvertOptions} [options]
     */
    convert(format, options = {}) {
        indexOfChoice([...FORMATS, "safetensors"], format, "the format");
        const {file, warnings} = this.#library.withScratch((scratch) =>
            withModel(scratch, this.#bytes, false, (model) =>
                format === "safetensors"
                    ? scratch.call("model_export", model)
                    : writeModel(scratch, model, format, options),
            ),
        );
        warnings.forEach((warning) => options.onWarning?.(warning));
        return file;
    }
}

/**
 * Loads a .nam, or a .namb of any dialect. A file that is refused gives a TonewrightError.
 * @param {import('./bytes.js').Bytes} bytes
 * @param {{fileName?: string, strict?: boolean}} [options] `strict` refuses a NAMB v1 file that has no checksum.
 */
export async function load(bytes, {fileName = "", strict = false} = {}) {
    const source = {bytes: copyOfBytes(bytes), fileName: String(fileName), builtIn: false};
    return new Model(await getLibrary(), source, Boolean(strict));
}
