// Watches every instance of WebAssembly that is made from now on. It needs --expose-gc.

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
