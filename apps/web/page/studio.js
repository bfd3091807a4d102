// The page's sound: the rig, the source, and whether they are playing. It knows nothing of how they are shown.
import {notify, notifyOfError} from "./notices.js";
import {Playback} from "./playback.js";

/** @typedef {import('tonewright').Rig} Rig */
/** @typedef {import('./shelf.js').Item<import('./playback.js').Source>} SourceItem */

export class Studio {
    /** @type {Playback | null} */
    #playback = null;
    #loads = 0;

    /**
     * @param {Rig} rig
     * @param {SourceItem} source
     * @param {() => void} refresh
     */
    constructor(rig, source, refresh) {
        this.rig = rig;
        this.source = source;
        /** Shows it as it is now. */
        this.refresh = refresh;
    }

    get isPlaying() {
        return this.#playback !== null;
    }

    get isLoading() {
        return this.#loads > 0;
    }

    async play() {
        const playback = (this.#playback = new Playback(this.rig));
        await this.#whileLoading(playback.node);
        await this.#playSource(playback);
        if ((await playback.isHeldBack()) && playback === this.#playback) {
            notify("No sound", {
                message: "the browser has not started it; check that speakers or headphones are connected",
            });
        }
    }

    stop() {
        this.#playback?.stop();
        this.#playback = null;
        this.refresh();
    }

    /** @param {SourceItem} source */
    async setSource(source) {
        this.source = source;
        this.refresh();
        await this.#playSource(this.#playback);
    }

    /**
     * @param {string} subject For a message.
     * @param {Rig} rig
     */
    setRig(subject, rig) {
        return this.#whileLoading(this.#change(subject, rig, (node) => node.setRig(rig)));
    }

    /**
     * @param {string} id
     * @param {import('tonewright').Value} value
     */
    set(id, value) {
        return this.#change("The sound", this.rig.with({parameters: {[id]: value}}), (node) => node.set(id, value));
    }

    /** Gives nothing unless it is playing. */
    async readMeters() {
        return this.#playback?.node.then((node) => node.readMeters()).catch(() => undefined);
    }

    /** @param {Promise<unknown>} task Its failure is told elsewhere. */
    async #whileLoading(task) {
        this.#loads++;
        this.refresh();
        await task.catch(() => {});
        this.#loads--;
        this.refresh();
    }

    /** @param {Playback | null} playback */
    async #playSource(playback) {
        const {name, contents} = this.source;
        const fail = (/** @type {string} */ subject, /** @type {unknown} */ error) => {
            if (playback === this.#playback) {
                this.stop();
                notifyOfError(subject, error);
            }
        };
        await playback?.node.catch((error) => fail("Cannot play", error));
        if (playback === this.#playback) {
            const onLost = () => fail(name, new Error("the input has been unplugged or turned off"));
            await playback?.play(contents, onLost).catch((error) => fail(name, error));
        }
    }

    /**
     * Shows the change at once, and takes it back if the node refuses it.
     * @param {string} subject
     * @param {Rig} rig
     * @param {(node: import('tonewright').RigNode) => Promise<void>} tell
     */
    async #change(subject, rig, tell) {
        this.rig = rig;
        this.refresh();
        const playback = this.#playback;
        const node = await playback?.node.catch(() => undefined);
        await (node &&
            tell(node).catch((error) => {
                if (playback === this.#playback) {
                    this.rig = node.rig;
                    this.refresh();
                    notifyOfError(subject, error);
                }
            }));
    }
}
