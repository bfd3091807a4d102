// The ways that files arrive: dropped anywhere on the page, or picked after a button.
import {find, findAll} from "./dom.js";
import {droppedFiles, givenFile} from "./files.js";
import {attempt, clearNotices} from "./notices.js";

/** @param {Event} event */
function cardUnder({target}) {
    return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-drop]") : null);
}

/** @param {import('./gear.js').Gear} gear */
export function connectDrops(gear) {
    const chooser = /** @type {HTMLInputElement} */ (find("#chooser"));
    for (const button of findAll("[data-add]")) {
        button.onclick = () => {
            chooser.dataset.place = button.dataset.add;
            chooser.click();
        };
    }
    chooser.onchange = () => {
        clearNotices();
        gear.add([...(chooser.files ?? [])].map(givenFile), chooser.dataset.place ?? "");
        chooser.value = ""; // So that the same file can be chosen again.
    };

    document.ondragover = (event) => {
        event.preventDefault();
        document.body.classList.add("dragging");
        findAll("[data-drop]").forEach((card) => card.classList.toggle("target", card === cardUnder(event)));
    };
    document.ondragleave = () => document.body.classList.remove("dragging");
    document.ondrop = (event) => {
        event.preventDefault();
        document.body.classList.remove("dragging");
        clearNotices();
        const transfer = /** @type {DataTransfer} */ (event.dataTransfer);
        const place = cardUnder(event)?.dataset.drop ?? "";
        attempt("The files", async () => gear.add(await droppedFiles(transfer), place));
    };
}
