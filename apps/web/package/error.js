/** In the order of tw_status. */
const STATUSES = /** @type {const} */ ([
    "ok",
    "argument",
    "no-memory",
    "io",
    "unknown-format",
    "damaged",
    "invalid",
    "unsupported",
    "limit",
]);

/**
 * What the library has to say about a file: an error's details, or a warning. Its text may quote the file.
 * @typedef {object} Report
 * @property {(typeof STATUSES)[number]} status 'ok' in a warning.
 * @property {number} code The NAMB specification's code, such as 1201 for E1201, or 0.
 * @property {string} message What is wrong, in English, without the file's name.
 * @property {string} path The JSON value at fault, such as "config.layers[0].channels", or "".
 * @property {number | null} offset The byte at fault.
 */

/** The library refused a file or an argument. */
export class TonewrightError extends Error {
    /** @param {Pick<Report, 'status' | 'message'> & Partial<Report>} report */
    constructor({status, message, code = 0, path = "", offset = null}) {
        super(message);
        this.name = "TonewrightError";
        this.status = status;
        /** The NAMB specification's code, such as 1201 for E1201, or 0. */
        this.code = code;
        /** The JSON value at fault, or "". */
        this.path = path;
        /** The byte at fault. */
        this.offset = offset;
    }
}

/**
 * @param {Omit<Report, 'status'> & {status: number}} record
 * @returns {Report}
 */
export function reportOf(record) {
    return {...record, status: STATUSES[record.status]};
}

/** @param {string} message */
export function argumentError(message) {
    return new TonewrightError({status: "argument", message});
}

/**
 * The C library knows a choice by its index.
 * @param {readonly unknown[]} choices
 * @param {unknown} choice
 * @param {string} subject
 */
export function indexOfChoice(choices, choice, subject) {
    if (!choices.includes(choice)) {
        throw argumentError(`${subject} is ${String(choice)}, but must be one of ${choices.join(", ")}`);
    }
    return choices.indexOf(choice);
}

/**
 * For options where a mistaken name would give the wrong sound, with nothing to say why.
 * @template {object} T
 * @param {T} options
 * @param {string[]} names
 */
export function checkedOptions(options, names) {
    if (typeof options !== "object" || options === null) {
        throw argumentError(`the options must be an object, such as {${names.join(", ")}}`);
    }
    Object.keys(options).forEach((name) => indexOfChoice(names, name, "an option's name"));
    return options;
}
