// The rig's parameters, from the library's one table of them.
import {getLibrary} from "./compile.js";
import {argumentError, indexOfChoice} from "./error.js";

/** In the order of tw_parameter_kind. */
const KINDS = /** @type {const} */ (["number", "switch", "choice"]);

/**
 * As in a rig file: a number, a switch's true or false, or a choice's id.
 * @typedef {number | boolean | string} Value
 */

/**
 * @typedef {object} Parameter
 * @property {string} id Such as "gate_threshold". It never changes.
 * @property {(typeof KINDS)[number]} kind
 * @property {string} name For people.
 * @property {string} unit "dB", "dBu", "Hz", "ms", "/10" for a knob's position, or "".
 * @property {string} description
 * @property {number} minimum
 * @property {number} maximum
 * @property {Value} default
 * @property {number} knobMinimum The part of its range that a plugin's knob covers.
 * @property {number} knobMaximum
 * @property {{id: string, name: string, value: number}[]} choices
 * @property {boolean} reloadsAmp Whether a change takes as long as loading a model.
 */

/** @type {Parameter[] | undefined} */
let table;

/**
 * @param {Parameter} parameter
 * @param {number} number As the C library holds it.
 * @returns {Value}
 */
export function valueOf(parameter, number) {
    const choice = parameter.choices.find(({value}) => value === number);
    return choice?.id ?? (parameter.kind === "switch" ? number > 0 : number);
}

/**
 * Throws unless the parameter takes the value.
 * @param {Parameter} parameter
 * @param {Value} value
 */
export function numberOf({id, kind, choices, minimum, maximum}, value) {
    if (kind === "choice") {
        return choices[
            indexOfChoice(
                choices.map((choice) => choice.id),
                String(value),
                id,
            )
        ].value;
    }
    if (kind === "switch") {
        return indexOfChoice([false, true], value, id);
    }
    if (typeof value !== "number" || !(value >= minimum && value <= maximum)) {
        const given = typeof value === "string" ? `the text "${value}"` : value; // As a slider's `value` is.
        throw argumentError(`${id} is ${given}, but must be a number from ${minimum} to ${maximum}`);
    }
    return value;
}

/** @param {import('./library.js').Library} library */
export function parameterTable(library) {
    return (table ??= library.withScratch((scratch) => {
        const {parameters, choices} = scratch.call("parameters_describe").records;
        return parameters.map((record, index) => {
            const own = choices.filter((choice) => choice.parameter === index);
            const parameter = {
                ...record,
                kind: KINDS[record.kind],
                choices: own.map(({id, name, value}) => ({id, name, value})),
            };
            return {...parameter, default: valueOf(parameter, record.default)};
        });
    }));
}

/**
 * @param {Parameter[]} parameters
 * @param {string} id
 */
export function indexOfParameter(parameters, id) {
    return indexOfChoice(
        parameters.map((parameter) => parameter.id),
        id,
        "a parameter's id",
    );
}

/** Describes each of a rig's parameters, so that a page can make its controls from them. */
export async function listParameters() {
    return structuredClone(parameterTable(await getLibrary()));
}
