// Reading the files that a person gives the page, and handing files back.
import {isAudio, load, loadRig} from "tonewright";
import {notify} from "./notices.js";
import {decodeAudio} from "./wav.js";

/** @typedef {import('tonewright').Audio} Audio */
/** @typedef {import('tonewright').Model} Model */

/**
 * `path` starts at the folder that was dropped, if one was.
 * @typedef {{path: string, read: () => Promise<File>}} GivenFile
 */

/** @typedef {{path: string, name: string, model?: Model, audio?: Audio, rigBytes?: ArrayBuffer}} OpenedFile */

const MOST_FILE_MIB = 256;
const MOST_FILES = 200;
const LONGEST_TAKE_MINUTES = 10;
/** What is taken from a folder. Its pictures and notes are passed over in silence, and so are hidden files. */
const WANTED_IN_FOLDER = /^[^.].*\.(namb?|rig|wav|aiff?|flac|mp3|ogg|m4a)$/i;

/** @param {File} file */
export function givenFile(file) {
    return {path: file.name, read: async () => file};
}

/**
 * @param {FileSystemEntry} folder
 * @returns {AsyncGenerator<GivenFile>}
 */
async function* filesIn(folder) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
        for (const entry of batch) {
            const file = /** @type {FileSystemFileEntry} */ (entry);
            if (entry.isDirectory) {
                yield* filesIn(entry);
            } else if (WANTED_IN_FOLDER.test(entry.name)) {
                yield {path: entry.fullPath, read: () => new Promise((resolve, reject) => file.file(resolve, reject))};
            }
        }
    }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<GivenFile[]>}
 */
export async function droppedFiles(transfer) {
    // The items are gone after the first wait.
    const items = [...transfer.items].map((item) => ({entry: item.webkitGetAsEntry(), file: item.getAsFile()}));
    const files = [];
    for (const {entry, file} of items) {
        for await (const each of entry?.isDirectory ? filesIn(entry) : file ? [givenFile(file)] : []) {
            if (files.push(each) > MOST_FILES) {
                throw new Error(`there are more than ${MOST_FILES}; drop fewer at a time`);
            }
        }
    }
    if (files.length === 0) {
        throw new Error("there is no model, rig or audio file in what was dropped");
    }
    return files.sort((a, b) => a.path.localeCompare(b.path, undefined, {numeric: true}));
}

/**
 * A file's content decides its kind. A rig is left as bytes, to be loaded once the files that it names are open.
 * @param {GivenFile} given
 * @returns {Promise<OpenedFile>}
 */
export async function openFile({path, read}) {
    const file = await read();
    const name = file.name;
    if (file.size > MOST_FILE_MIB << 20) {
        throw new Error(`the file is larger than the limit of ${MOST_FILE_MIB} MiB`);
    }
    const bytes = await file.arrayBuffer();
    if (await isAudio(bytes.slice(0, 256))) {
        const audio = await decodeAudio(bytes, (message) => notify(name, {message}));
        return {path, name, audio: {...audio, fileName: name}};
    }
    try {
        const model = await load(bytes, {fileName: name});
        model.warnings.forEach((warning) => notify(name, warning));
        return {path, name, model};
    } catch (error) {
        // Under another name, a rig is known by loading, or by an error about one of its values.
        const isRig =
            /\.rig$/i.test(name) ||
            (await loadRig(bytes).then(
                () => true,
                ({path}) => Boolean(path),
            ));
        if (!isRig) {
            throw error;
        }
        return {path, name, rigBytes: bytes};
    }
}

/**
 * Finds the file that a rig names: of those with its name, the one with the most folders in common.
 * @param {OpenedFile[]} files
 * @param {string} path
 * @returns {OpenedFile | undefined}
 */
export function findNamedFile(files, path) {
    const partsOf = (/** @type {string} */ text) => text.normalize().toLowerCase().split("/").reverse();
    const wanted = partsOf(path);
    const likeness = (/** @type {OpenedFile} */ file) =>
        [...partsOf(file.path), null].findIndex((part, index) => part !== wanted[index]);
    const [best, next] = files.filter(likeness).sort((a, b) => likeness(b) - likeness(a));
    if (next && likeness(next) === likeness(best)) {
        throw new Error(`it names ${path}, and several files have that name; drop the rig's own folder alone`);
    }
    return best;
}

/**
 * A cabinet has given most of its energy within a moment, and a take has not.
 * @param {Audio} audio
 */
export function soundsLikeCabinet({channels: [samples], sampleRate}) {
    const energyOf = (/** @type {Float32Array} */ part) => part.reduce((sum, sample) => sum + sample * sample, 0);
    return energyOf(samples.subarray(0, sampleRate / 5)) > 0.8 * energyOf(samples);
}

/**
 * @param {Audio} audio
 * @returns {Audio}
 */
export function asMonoTake({channels, sampleRate}) {
    if (channels[0].length > LONGEST_TAKE_MINUTES * 60 * sampleRate) {
        throw new Error(`the take is longer than the limit of ${LONGEST_TAKE_MINUTES} minutes`);
    }
    // An interface records its unused inputs as silence, which would only turn the guitar down.
    const heard = channels.filter((samples) => samples.some((sample) => sample !== 0));
    if (heard.length === 0) {
        throw new Error("the recording is silent");
    }
    const mean = heard[0].map((_, frame) => heard.reduce((sum, samples) => sum + samples[frame], 0) / heard.length);
    return {channels: [mean], sampleRate};
}

/**
 * @param {string} name
 * @param {BlobPart} bytes
 */
export function download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000); // A browser may still be asking where to save it.
}
