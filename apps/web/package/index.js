// Tonewright plays and converts Neural Amp Modeler models. Nothing that it returns needs freeing.
export {isAudio} from "./audio.js";
export {builtIn} from "./built-in.js";
export {Engine} from "./engine.js";
export {TonewrightError} from "./error.js";
export {Model, load} from "./model.js";
export {listParameters} from "./parameters.js";
export {Rig, createRig, loadRig} from "./rig.js";
export {RigNode, createRigNode} from "./rig-node.js";

/** @typedef {import('./audio.js').Audio} Audio */
/** @typedef {import('./model.js').ConvertOptions} ConvertOptions */
/** @typedef {import('./model.js').Format} Format */
/** @typedef {import('./rig-node.js').Meters} Meters */
/** @typedef {import('./model.js').ModelInfo} ModelInfo */
/** @typedef {import('./parameters.js').Parameter} Parameter */
/** @typedef {import('./error.js').Report} Report */
/** @typedef {import('./rig.js').RigChanges} RigChanges */
/** @typedef {import('./parameters.js').Value} Value */
