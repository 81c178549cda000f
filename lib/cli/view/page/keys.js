// Runs commands from their keys and their buttons, and lists the keys.
/* global byId, make */
/* exported installCommands */

/**
 * @typedef {object} Command
 * @property {string[]} keys As a KeyboardEvent names them. The first is the one that is listed.
 * @property {string} what
 * @property {(key: string) => void} [run] None for keys that some element takes by itself.
 * @property {string} [button] The id of a button that does the same.
 * @property {string} [listedAs]
 * @property {string} [needs] The id of an element without which the command does nothing.
 */

/** @param {Command} command */
function isAvailable({ needs }) {
    return !needs || !byId(needs).closest("[hidden]");
}

/** @param {Command} command */
function keyName({ keys, listedAs }) {
    return listedAs ?? keys[0].toUpperCase();
}

/** @param {Record<string, Command[]>} groups */
function listKeys(groups) {
    const sections = Object.entries(groups).flatMap(([title, commands]) => {
        const rows = commands
            .filter(isAvailable)
            .flatMap((command) => [
                make("dt", "", make("kbd", "", keyName(command))),
                make("dd", "", command.what),
            ]);
        const section = make("section", "", make("h3", "", title), make("dl", "", ...rows));
        return rows.length > 0 ? [section] : [];
    });
    byId("key-list").replaceChildren(...sections);
}

/** @param {KeyboardEvent} event */
function isForSomethingElse(event) {
    const { target } = event;
    const isTyping = target instanceof HTMLInputElement && target.type === "text";
    const isPicking = target instanceof HTMLSelectElement && /^(Arrow|\d)/.test(event.key);
    const isModified =
        (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    return event.defaultPrevented || isTyping || isPicking || isModified;
}

/** @param {Record<string, Command[]>} groups By their headings in the list of keys. */
function installCommands(groups) {
    const dialog = /** @type {HTMLDialogElement} */ (byId("keys"));
    const showKeys = () => {
        listKeys(all);
        dialog.showModal();
    };
    /** @type {Command} */
    const help = { keys: ["?"], what: "List the keys", button: "show-keys", run: showKeys };
    const all = { ...groups, Page: [...groups.Page, help] };
    const commands = Object.values(all).flat();

    byId("close-keys").addEventListener("click", () => dialog.close());
    for (const command of commands) {
        if (!command.button) continue;
        const button = byId(command.button);
        button.title = `${command.what} (${keyName(command)})`;
        if (!button.textContent?.trim()) button.ariaLabel = command.what;
        button.addEventListener("click", () => command.run?.(command.keys[0]));
    }
    document.addEventListener("keydown", (event) => {
        if (dialog.open || isForSomethingElse(event)) return;
        const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
        const command = commands.find((each) => each.keys.includes(key) && isAvailable(each));
        if (!command?.run) return;
        event.preventDefault();
        command.run(key);
    });
}
