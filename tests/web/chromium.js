// Starts the Chromium that is installed, with no traffic of its own.
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium} from 'playwright-core';

/** @param {string} name */
export function findProgram(name) {
    const found = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)).find(existsSync);
    if (!found) {
        throw new Error(`${name} is not installed`);
    }
    return found;
}

/** @param {string[]} [flags] */
export function launchChromium(flags = []) {
    return chromium.launch({
        executablePath: findProgram('chromium'),
        args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
            '--disable-component-update', '--disable-sync', ...flags],
    });
}
