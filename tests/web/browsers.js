// Starts the browsers that are installed, with no traffic of their own.
import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {chromium, firefox} from "playwright-core";

/** Only a test that has failed waits this long. */
const PATIENCE_MS = 180_000;

/** @param {string} name */
function findProgram(name) {
    const found = (process.env.PATH ?? "")
        .split(delimiter)
        .map((folder) => join(folder, name))
        .find(existsSync);
    if (!found) {
        throw new Error(`${name} is not installed`);
    }
    return found;
}

/** @param {string[]} [flags] */
export function launchChromium(flags = []) {
    return chromium.launch({
        executablePath: findProgram("chromium"),
        args: [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            ...flags,
        ],
    });
}

/**
 * It looks up no names, so give it addresses.
 * @param {Record<string, string>} [environment] Besides this process's own.
 */
export function launchFirefox(environment = {}) {
    return firefox.launch({
        env: {...process.env, ...environment},
        channel: "moz-firefox", // Mozilla's own build, and not Playwright's.
        executablePath: findProgram("firefox-esr"),
        firefoxUserPrefs: {
            "network.dns.disabled": true,
            "network.trr.mode": 5,
            "network.proxy.type": 0,
            "network.captive-portal-service.enabled": false,
            "network.connectivity-service.enabled": false,
            "app.normandy.enabled": false,
            "datareporting.policy.dataSubmissionEnabled": false,
            "dom.push.connection.enabled": false,
            "media.gmp-manager.updateEnabled": false,
        },
    });
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(browser, options) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(PATIENCE_MS);
    return page;
}
