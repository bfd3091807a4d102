// Usage: node serve.js FOLDER PORT. Serves a folder's files to this computer alone.
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {extname, join, normalize} from "node:path";
import {pathToFileURL} from "node:url";

/** @type {Record<string, string>} */
const TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"};

/**
 * @param {string} folder
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{server: import('node:http').Server, url: string}>}
 */
export function serve(folder, port) {
    const server = createServer(async (request, response) => {
        try {
            // The path starts with a slash, so once it is normalized it cannot climb out of the folder.
            const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
            const file = join(folder, normalize(path), path.endsWith("/") ? "index.html" : "");
            const body = await readFile(file);
            response.writeHead(200, {"Content-Type": TYPES[extname(file)] ?? "application/octet-stream"}).end(body);
        } catch {
            response.writeHead(404).end("Not found\n");
        }
    });
    return new Promise((resolve, reject) => {
        server.on("error", reject).listen(port, "127.0.0.1", () => {
            const address = /** @type {import('node:net').AddressInfo} */ (server.address());
            resolve({server, url: `http://127.0.0.1:${address.port}/`});
        });
    });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
    const [folder, port] = process.argv.slice(2);
    serve(folder, Number(port)).then(
        ({url}) => console.log(`Tonewright is at ${url} until you press Ctrl+C`),
        (error) => {
            console.error(
                `Cannot serve on port ${port}: ${error.message}. Choose another, as in "make serve PORT=8001".`,
            );
            process.exitCode = 1;
        },
    );
}
