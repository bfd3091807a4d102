// The models whose output NeuralAmpModelerCore has recorded: the repository's own, and the corpus if it is there.
import {existsSync, readFileSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {CORPUS, REFERENCE, readWav} from "./support.js";

export const hasCorpus = existsSync(CORPUS);

/** `filesOf` gives the models that should sound like NAME.wav or NAME.SIZE.wav. */
function casesIn(folder, filesOf) {
    const input = readWav(readFileSync(join(folder, "input.wav"))).samples;
    return readdirSync(join(folder, "expected")).flatMap((file) => {
        const [, name, size = "", quality = 1] = file.match(/^([^.]+)(\.[a-z]+([\d.]+))?\.wav$/);
        const {samples: expected, channels} = readWav(readFileSync(join(folder, "expected", file)));
        return filesOf(name, size).map((path) => ({
            path: join(folder, path),
            quality: Number(quality),
            input,
            frames: channels[0].length,
            expected,
        }));
    });
}

export function referenceCases() {
    return casesIn(REFERENCE, (name) => [`models/${name}.nam`]);
}

export function corpusCases() {
    const startingWith = (folder, start) =>
        readdirSync(join(CORPUS, folder))
            .filter((file) => file.startsWith(start))
            .map((file) => `${folder}/${file}`);
    return casesIn(CORPUS, (name, size) => [
        `models/${name}.nam`,
        ...startingWith("namb", `${name}.`),
        ...startingWith("namb-tone3000", `${name}${size}.namb`),
    ]);
}
