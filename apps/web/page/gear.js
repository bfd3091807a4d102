// The three shelves, and how files get onto them.
import {loadRig} from 'tonewright';
import {find} from './dom.js';
import {asMonoTake, findNamedFile, openFile, soundsLikeCabinet} from './files.js';
import {attempt, clearNotices, notify} from './notices.js';
import {Shelf} from './shelf.js';

/** @typedef {import('tonewright').Audio} Audio */
/** @typedef {import('tonewright').Model} Model */
/** @typedef {import('./files.js').OpenedFile} OpenedFile */
/** @typedef {import('./playback.js').Source} Source */

/** @param {string} fileName */
export function stemOf(fileName) {
    return fileName.replace(/(?<=.)\.[^.]*$/, '');
}

/** @param {Model} model */
export function nameOfModel(model) {
    return model.info.name?.trim() || stemOf(model.fileName) || 'Unnamed model';
}

/** Resolves to whether the person wants to go on. */
function warnOfFeedback() {
    const dialog = /** @type {HTMLDialogElement} */ (find('#feedback'));
    dialog.returnValue = '';
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => resolve(dialog.returnValue === 'listen');
    });
}

export class Gear {
    #studio;
    /** @type {Shelf<Source>} */
    takes = new Shelf(find('#takes'), (item) => this.#chooseSource(item));
    /** @type {Shelf<Model>} */
    models = new Shelf(find('#models'), ({name, contents}) => this.#choose(name, {model: contents}));
    /** @type {Shelf<Audio>} */
    cabinets = new Shelf(find('#cabinets'), ({name, contents}) => this.#choose(name, {cabinet: contents}));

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
            await attempt(each.path.replace(/^\//, ''), async () => files.push(await openFile(each)));
        }
        const rigs = files.filter((file) => file.rigBytes);
        /** @type {{model?: Model, cabinet?: Audio, take?: import('./shelf.js').Item<Source>}} */
        let firsts = {};
        for (const file of files) {
            firsts = {...await attempt(file.name, () => this.#shelve(file, place)), ...firsts};
        }
        const {take, ...slots} = firsts;
        if (take) {
            this.#studio.setSource(take);
        }
        const rig = rigs[0] && await attempt(rigs[0].name, () => this.#openRig(rigs[0], files));
        rigs.slice(1).forEach(({name}) => notify(name, {message: 'not opened, since only one rig plays at a time'}));
        if (rig) {
            await this.#studio.setRig(rigs[0].name, rig);
        } else if (slots.model || slots.cabinet) {
            const parameters = slots.cabinet && {cabinet_on: true};
            const subject = (slots.model ?? slots.cabinet)?.fileName ?? '';
            await this.#studio.setRig(subject, this.#studio.rig.with({files: slots, parameters}));
        }
    }

    /**
     * @param {OpenedFile} file
     * @param {string} place
     */
    #shelve({name, model, audio}, place) {
        if (model) {
            return {model: this.models.add({name: nameOfModel(model), contents: model}).contents};
        }
        if (!audio) {
            return {};
        }
        if (place === 'take' || (place !== 'cabinet' && !soundsLikeCabinet(audio))) {
            return {take: this.takes.add({name: stemOf(name), contents: asMonoTake(audio)})};
        }
        const cabinet = {...audio, channels: audio.channels.slice(0, 1)}; // The first, as in the plugins.
        this.#studio.rig.with({files: {cabinet}}); // This checks it.
        return {cabinet: this.cabinets.add({name: stemOf(name), contents: cabinet}).contents};
    }

    /**
     * @param {OpenedFile} file
     * @param {OpenedFile[]} companions The files that came with it.
     */
    async #openRig({name, rigBytes = new ArrayBuffer(0)}, companions) {
        const rig = await loadRig(rigBytes, {
            findModel: (path) => findNamedFile(companions, path).model,
            findCabinet: (path) => findNamedFile(companions, path).audio,
            onWarning: (warning) => notify(name, warning),
        });
        const {model, cabinet} = rig.files;
        if (model && !this.models.items.some(({contents}) => contents === model)) {
            this.models.add({name: nameOfModel(model), contents: model});
        }
        if (cabinet) {
            const shelved = this.cabinets.items.find(({contents}) => contents.channels[0] === cabinet.channels[0]);
            const item = shelved ?? this.cabinets.add({name: stemOf(cabinet.fileName || name), contents: cabinet});
            item.contents = cabinet; // The rig may play both channels of it.
        }
        return rig;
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
        if (item.contents !== 'live') {
            this.#studio.setSource(item);
        } else if (await warnOfFeedback()) {
            this.#studio.setSource(item);
            await (this.#studio.isPlaying || this.#studio.play());
        } else {
            this.#studio.refresh();
        }
    }
}
