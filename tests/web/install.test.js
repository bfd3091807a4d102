// The tarball, installed in another project: in Node, in TypeScript, in a plain page and through Vite.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {copyFileSync, mkdirSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {after, test} from "node:test";
import {gzipSync} from "node:zlib";
import * as vite from "vite";
import {serve} from "../../apps/web/serve.js";
import {launchChromium, newPage} from "./browsers.js";
import {ROOT, WEB_BUILD, gainModel, scratch} from "./support.js";

const run = (program, ...words) => execFileSync(program, words, {cwd: scratch, encoding: "utf8"});
const write = (name, text) => writeFileSync(join(scratch, name), text);
const installed = join(scratch, "node_modules/tonewright");

const {version} = JSON.parse(readFileSync(join(WEB_BUILD, "package/package.json"), "utf8"));
write("package.json", JSON.stringify({type: "module"}));
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(WEB_BUILD, `tonewright-${version}.tgz`));

const EXAMPLE = `
    import {createRig, createRigNode, load} from "tonewright";
    const model = await load(new TextEncoder().encode(${JSON.stringify(gainModel(0.5))}));
    const output = model.createEngine().process(Float32Array.of(1));`;
write(
    "main.js",
    `${EXAMPLE}
    const context = new OfflineAudioContext(1, 128, 48000);
    const source = new ConstantSourceNode(context, {offset: 0.5});
    source.connect(await createRigNode(context, await createRig({files: {model}}))).connect(context.destination);
    source.start();
    const played = (await context.startRendering()).getChannelData(0);
    document.title = [output[0], played[127], crossOriginIsolated].join();`,
);

const browser = await launchChromium();
after(() => browser.close());

async function assertPlays(url) {
    const page = await newPage(browser);
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(url);
    await Promise.race([failed, page.waitForFunction(() => document.title !== "")]);
    assert.equal(await page.title(), "0.5,0.25,false");
    await page.close();
}

test("it has no dependencies, passes the licences on, and each module is at most 200 kB gzipped", (context) => {
    assert.equal(JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).dependencies, undefined);
    assert.deepEqual(
        readFileSync(join(installed, "NOTICES"), "utf8")
            .match(/(?<=^==== ).*/gm)
            .filter((name, index, names) => name !== names[index - 1]),
        ["json-c", "zlib", "kissfft", "speexdsp", "wasi-libc"],
    );
    for (const name of ["simd128.wasm", "relaxed_simd.wasm"]) {
        const size = gzipSync(readFileSync(join(installed, name))).length;
        context.diagnostic(`${name}: ${size} bytes gzipped`);
        assert.ok(size <= 200_000);
    }
});

test("it plays in Node", () => {
    write("node.js", `${EXAMPLE} console.log(output[0]);`);
    assert.equal(run(process.execPath, "node.js"), "0.5\n");
});

test("its types accept the example and refuse mistakes", () => {
    copyFileSync(join(scratch, "main.js"), join(scratch, "good.ts"));
    write(
        "bad.ts",
        `${EXAMPLE}
        // @ts-expect-error
        model.convert("wav");
        // @ts-expect-error
        model.createEngine().process([1]);
        // @ts-expect-error
        const name: string = model.info.name;`,
    );
    run(join(ROOT, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "good.ts", "bad.ts");
});

test("it plays in a plain page", async (context) => {
    write(
        "plain.html",
        `<script type="importmap">{"imports": {"tonewright": "./node_modules/tonewright/index.js"}}</script>
        <script type="module" src="main.js"></script>`,
    );
    const {server, url} = await serve(scratch, 0);
    context.after(() => server.close());
    await assertPlays(`${url}plain.html`);
});

write("index.html", '<script type="module" src="./main.js"></script>');

test("it plays from Vite's build, in a subfolder and with no warning", async (context) => {
    const warnings = [];
    const customLogger = {
        ...vite.createLogger("silent"),
        warn: (text) => warnings.push(text),
        warnOnce: (text) => warnings.push(text),
    };
    mkdirSync(join(scratch, "served"));
    await vite.build({root: scratch, base: "./", customLogger, logLevel: "warn", build: {outDir: "served/app"}});
    assert.deepEqual(warnings, []);
    const {server, url} = await serve(join(scratch, "served"), 0);
    context.after(() => server.close());
    await assertPlays(`${url}app/`);
});

test("it plays from Vite's development server", async (context) => {
    const server = await vite.createServer({
        root: scratch,
        logLevel: "silent",
        server: {host: "127.0.0.1", port: 0},
        optimizeDeps: {entries: "index.html"},
    });
    context.after(() => server.close());
    await assertPlays((await server.listen()).resolvedUrls.local[0]);
});
