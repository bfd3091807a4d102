// The three shelves, and how files get onto them.
import {loadRig} from "tonewright";
import {find} from "./dom.js";
import {asMonoTake, findNamedFile, openFile, soundsLikeCabinet} from "./files.js";
import {attempt, clearNotices, notify} from "./notices.js";
import {Shelf} from "./shelf.js";

/** @typedef {import('tonewright').Audio} Audio */
/** @typedef {import('tonewright').Model} Model */
/** @typedef {import('./files.js').OpenedFile} OpenedFile */
/** @typedef {import('./playback.js').Source} Source */

/** @param {string} fileName */
export function stemOf(fileName) {
    return fileName.replace(/(?<=.)\.[^.]*$/, "");
}

/** @param {Model} model */
export function nameOfModel(model) {
    return model.info.name?.trim() || stemOf(model.fileName) || "Unnamed model";
}

/** Resolves to whether the person wants to go on. */
function warnOfFeedback() {
    const dialog = /** @type {HTMLDialogElement} */ (find("#feedback"));
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => resolve(dialog.returnValue === "listen");
    });
}

export class Gear {
    #studio;
    /**
     * The models and cabinets that a later rig may name, by their paths.
     * @type {Map<string, OpenedFile>}
     */
    #earlier = new Map();
    /** @type {Shelf<Source>} */
    takes = new Shelf(find("#takes"), (item) => this.#chooseSource(item));
    /** @type {Shelf<Model>} */
    models = new Shelf(find("#models"), ({name, contents}) => this.#choose(name, {model: contents}));
    /** @type {Shelf<Audio>} */
    cabinets = new Shelf(find("#cabinets"), ({name, contents}) => this.#choose(name, {cabinet: contents}));

    /** @param {import('./studio.js').Studio} studio */
    constructor(studio) {
        this.#studio = studio;
    }

    get chosenModel() {
        return this.models.items.find(({contents}) => contents === this.#studio.rig.files.model);
    }

    get chosenCabinet() {
        return this.cabinets.items.find(({contents}) => contents === this.#studio.rig.files.cabinet);
    }

    /**
     * Opens each file, and plays the first of each kind. A bad one says why, and does not stop the rest.
     * @param {import('./files.js').GivenFile[]} given
     * @param {string} place 'take' or 'cabinet' says what audio is. Anywhere else, its sound decides.
     */
    async add(given, place) {
        /** @type {OpenedFile[]} */
        const files = [];
        for (const each of given) {
            await attempt(each.path.replace(/^\//, ""), async () => files.push(await openFile(each)));
        }
        const [rigFile, ...otherRigs] = files.filter((file) => file.rigBytes);
        otherRigs.forEach(({name}) => notify(name, {message: "not opened, since only one rig plays at a time"}));
        /** @type {Set<OpenedFile>} */
        const named = new Set();
        const rig = rigFile && (await attempt(rigFile.name, () => this.#openRig(rigFile, files, named)));

        /** @type {{model?: Model, cabinet?: Audio, take?: import('./shelf.js').Item<Source>}} */
        let firsts = {};
        for (const file of files) {
            const shelved = await attempt(file.name, () => this.#shelve(file, named.has(file) ? "cabinet" : place));
            firsts = {...shelved, ...firsts};
        }
        const {take, ...slots} = firsts;
        if (take) {
            this.#studio.setSource(take);
        }
        if (rig) {
            this.#shelveGearOf(rig, rigFile.name);
            await this.#studio.setRig(rigFile.name, rig);
        } else if (slots.model || slots.cabinet) {
            const parameters = slots.cabinet && {cabinet_on: true};
            const subject = (slots.model ?? slots.cabinet)?.fileName ?? "";
            await this.#studio.setRig(subject, this.#studio.rig.with({files: slots, parameters}));
        }
    }

    /**
     * @param {OpenedFile} file
     * @param {string} place
     */
    #shelve(file, place) {
        const {name, path, model, audio} = file;
        if (model) {
            this.#earlier.set(path, file);
            return {model: this.models.add({name: nameOfModel(model), contents: model}).contents};
        }
        if (!audio) {
            return {};
        }
        if (place === "take" || (place !== "cabinet" && !soundsLikeCabinet(audio))) {
            return {take: this.takes.add({name: stemOf(name), contents: asMonoTake(audio)})};
        }
        const cabinet = {...audio, channels: audio.channels.slice(0, 1)}; // The first, as in the plugins.
        this.#studio.rig.with({files: {cabinet}}); // This checks it.
        this.#earlier.set(path, file);
        return {cabinet: this.cabinets.add({name: stemOf(name), contents: cabinet}).contents};
    }

    /**
     * @param {OpenedFile} file
     * @param {OpenedFile[]} companions The files that came with it.
     * @param {Set<OpenedFile>} named Gains the files that it names.
     */
    #openRig({name, rigBytes = new ArrayBuffer(0)}, companions, named) {
        const findFile = (/** @type {string} */ path) => {
            const file = findNamedFile(companions, path) ?? findNamedFile([...this.#earlier.values()], path);
            if (!file) {
                throw new Error(
                    `it names ${path}, which was not given; add that first, or drop the rig's whole folder`,
                );
            }
            named.add(file);
            return file;
        };
        return loadRig(rigBytes, {
            findModel: (path) => findFile(path).model,
            findCabinet: (path) => findFile(path).audio,
            onWarning: (warning) => notify(name, warning),
        });
    }

    /**
     * @param {import('tonewright').Rig} rig
     * @param {string} name
     */
    #shelveGearOf({files: {model, cabinet}}, name) {
        if (model && !this.models.items.some(({contents}) => contents === model)) {
            this.models.add({name: nameOfModel(model), contents: model});
        }
        if (cabinet) {
            const shelved = this.cabinets.items.find(({contents}) => contents.channels[0] === cabinet.channels[0]);
            const item = shelved ?? this.cabinets.add({name: stemOf(cabinet.fileName || name), contents: cabinet});
            item.contents = cabinet; // The rig may play both channels of it.
        }
    }

    /**
     * @param {string} name
     * @param {import('tonewright').RigChanges['files']} files
     */
    #choose(name, files) {
        clearNotices();
        this.#studio.setRig(name, this.#studio.rig.with({files}));
    }

    /** @param {import('./shelf.js').Item<Source>} item */
    async #chooseSource(item) {
        clearNotices();
        if (item.contents !== "live") {
            this.#studio.setSource(item);
        } else if (await warnOfFeedback()) {
            this.#studio.setSource(item);
            await (this.#studio.isPlaying || this.#studio.play());
        } else {
            this.#studio.refresh();
        }
    }
}
