// A rig as data that can be posted to a worker, and the C library's rig file that is made from it.

/**
 * @typedef {object} Recipe
 * @property {number[]} values By the index of their parameter.
 * @property {Record<string, import('./model.js').ModelSource | import('./audio.js').Audio>} slots By their id.
 * @property {{controller: number, parameter: number, from: number, to: number}[]} midi Kept only to be saved again.
 */

/**
 * @param {import('./instance.js').Instance} instance
 * @param {number} file
 * @param {Recipe} recipe
 */
function fill(instance, file, {values, slots, midi}) {
    values.forEach((value, index) => instance.call("rig_set", file, index, value));
    for (const {controller, parameter, from, to} of midi) {
        instance.call("rig_set_midi", file, controller, parameter, from, to);
    }
    for (const [slot, contents] of Object.entries(slots)) {
        const name = contents.fileName ?? "";
        if ("channels" in contents) {
            const [left, right = null] = contents.channels;
            instance.call("rig_set_cabinet", file, slot, name, left, right, left.length, contents.sampleRate);
        } else {
            const {bytes, builtIn} = contents;
            const model = builtIn ? null : instance.call("model_load", bytes, bytes.length, false).result;
            instance.call("rig_set_model", file, slot, name, model);
        }
    }
}

/**
 * @template T
 * @param {import('./instance.js').Instance} instance
 * @param {Recipe} recipe
 * @param {(file: number) => T} task
 */
export function withRigFile(instance, recipe, task) {
    const file = instance.call("rig_create").result;
    try {
        fill(instance, file, recipe);
        return task(file);
    } finally {
        instance.call("rig_free", file);
    }
}
