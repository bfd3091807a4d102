// Watches every instance of WebAssembly that is made from now on. It needs --expose-gc.
import {setFlagsFromString} from "node:v8";

// The optimiser works on another thread, and keeps alive what it is looking at for as long as that takes.
setFlagsFromString("--no-opt");

/** @type {WeakRef<WebAssembly.Memory>[]} */
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
        super(module, imports);
        memories.push(new WeakRef(/** @type {WebAssembly.Memory} */ (this.exports.memory)));
    }
};

/** The size of each instance that is still alive. */
export async function liveMemories() {
    await new Promise((resolve) => setTimeout(resolve));
    globalThis.gc();
    return memories.flatMap((memory) => memory.deref()?.buffer.byteLength ?? []);
}
