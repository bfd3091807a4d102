// The sound from one press of Play until Stop: a source, the rig's node and the speakers.
import {createRigNode} from "tonewright";
import {encodeWav} from "./wav.js";

/** @typedef {import('tonewright').Audio | 'live'} Source */

const FADE_SECONDS = 0.03;
const STARTING_MS = 4000;

async function openLiveInput() {
    try {
        // These are made for speech, and ruin a guitar.
        const audio = {echoCancellation: false, noiseSuppression: false, autoGainControl: false};
        return await navigator.mediaDevices.getUserMedia({audio});
    } catch (error) {
        const {name, message} = /** @type {Error} */ (error);
        throw new Error(
            {
                NotAllowedError: "the browser may not use the input; allow the microphone for this page, and try again",
                NotFoundError: "there is no input; plug in an audio interface, and try again",
            }[name] ?? `the input cannot be opened (${message})`,
        );
    }
}

/**
 * @param {GainNode} node
 * @param {number} gain
 */
function fade(node, gain) {
    node.gain.setTargetAtTime(gain, node.context.currentTime, FADE_SECONDS / 8);
    return new Promise((resolve) => setTimeout(resolve, 2000 * FADE_SECONDS));
}

export class Playback {
    #context = new AudioContext({latencyHint: "interactive"});
    #volume = new GainNode(this.#context);
    #endSource = () => {};
    #newestSource = 0;

    /**
     * Make it in answer to a click or a key, or the browser will not let it sound.
     * @param {import('tonewright').Rig} rig
     */
    constructor(rig) {
        this.node = createRigNode(this.#context, rig).then((node) => {
            node.connect(this.#volume).connect(this.#context.destination);
            return node;
        });
    }

    /**
     * A take goes round and round.
     * @param {Source} source
     * @param {() => void} onLost Hears of a live input that is unplugged.
     */
    async play(source, onLost) {
        const turn = ++this.#newestSource;
        const rigNode = await this.node;
        const {node, end} = source === "live" ? await this.#listen(onLost) : await this.#loop(source);
        if (turn !== this.#newestSource) {
            end();
            return;
        }
        const gain = new GainNode(this.#context, {gain: 0});
        node.connect(gain).connect(rigNode);
        fade(gain, 1);
        if (node instanceof AudioBufferSourceNode) {
            node.start(this.#context.currentTime + FADE_SECONDS);
        }
        this.#endSource();
        this.#endSource = () =>
            fade(gain, 0).then(() => {
                gain.disconnect();
                end();
            });
    }

    /** Whether the browser still holds the sound back after a fair wait, as it does when there is no output. */
    async isHeldBack() {
        await new Promise((resolve) => setTimeout(resolve, STARTING_MS));
        return this.#context.state === "suspended";
    }

    async stop() {
        this.#newestSource++;
        this.#endSource();
        await fade(this.#volume, 0);
        await this.node.then(
            (node) => node.close(),
            () => {},
        );
        await this.#context.close();
    }

    /** @param {() => void} onLost */
    async #listen(onLost) {
        const stream = await openLiveInput();
        const [track] = stream.getAudioTracks();
        track.onended = onLost;
        return {node: this.#context.createMediaStreamSource(stream), end: () => track.stop()};
    }

    /** @param {import('tonewright').Audio} take */
    async #loop(take) {
        // Decoding resamples well, and playing a buffer of another rate does not.
        const buffer = await this.#context.decodeAudioData(encodeWav(take));
        const node = new AudioBufferSourceNode(this.#context, {buffer, loop: true});
        return {node, end: () => node.disconnect()};
    }
}
