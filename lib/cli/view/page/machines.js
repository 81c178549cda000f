// The list of a trace's machines, and the box that filters it by name.
/* global byId, make, setText, countOf, LongList */
/* exported Machines */

const MOST_MATCHES = 500; // As many as one answer of the server holds.

/** @param {Machine} machine */
function machineRow({ name, entries, running, ended }) {
    const standing = ended ? "ended" : running ? "running" : "stopped";
    return [
        make("span", `dot ${standing}`),
        make("span", "name", name),
        make("span", "why", `${standing} · ${countOf(entries, "entry", "entries")}`),
    ];
}

class Machines {
    #filter = /** @type {HTMLInputElement} */ (byId("machine-name"));
    #source;
    /** @type {LongList<Machine>} */
    #list;
    /**
     * The rows, while the list is filtered.
     * @type {Machine[] | undefined}
     */
    #matches;
    /** The filter that the list was last shown with. */
    #shownName = "";
    /** Enter was pressed, perhaps before the matches of what was typed had come. */
    #wantsFirstMatch = false;
    #onChoose;

    /**
     * @param {Source} source
     * @param {(machine: number) => void} onChoose
     * @param {() => void} onChange Asks for a call of show().
     */
    constructor(source, onChoose, onChange) {
        this.#source = source;
        this.#onChoose = onChoose;
        this.#list = new LongList(byId("machines"), (row) => this.#chooseRow(row), onChange);
        this.#filter.addEventListener("input", onChange);
        this.#filter.addEventListener("keydown", (event) => {
            if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
            event.preventDefault();
            if (event.key === "Escape") this.#filter.value = "";
            this.#wantsFirstMatch = this.#name !== "";
            byId("machines").focus();
            onChange();
        });
    }

    get #name() {
        return this.#filter.value.trim();
    }

    /** @param {number} row */
    #chooseRow(row) {
        const machine = this.#matches ? this.#matches[row]?.machine : row;
        if (machine !== undefined) this.#onChoose(machine);
    }

    /**
     * -1 if the filter hides it.
     * @param {number} machine
     */
    #rowOf(machine) {
        return this.#matches?.findIndex((match) => match.machine === machine) ?? machine;
    }

    /** @param {number} machine */
    set chosen(machine) {
        this.#list.chosen = this.#rowOf(machine);
    }

    /** @param {number} count */
    #showCount(count) {
        const found = this.#matches?.length;
        const first = found === MOST_MATCHES ? "first " : "";
        const part = found === undefined ? "" : `${first}${found} of `;
        setText(byId("machine-count"), part + count.toLocaleString("en"));
    }

    /**
     * @param {number} count How many the trace has.
     * @param {() => number} chosen Asked after any wait, as the user may have moved meanwhile.
     * @param {boolean} hasMoved
     */
    async show(count, chosen, hasMoved) {
        const name = this.#name;
        const matches = name ? await this.#source.machines(0, MOST_MATCHES, name) : undefined;
        this.#matches = matches;
        if (this.#wantsFirstMatch && name === this.#name) {
            this.#wantsFirstMatch = false;
            if (matches) this.#chooseRow(0);
        }
        const row = this.#rowOf(chosen());
        const reveals = hasMoved || name !== this.#shownName;
        this.#shownName = name;
        this.#list.chosen = row;
        this.#showCount(count);
        await this.#list.show({
            count: byId("machines").offsetParent ? (matches?.length ?? count) : 0,
            reveal: reveals ? Math.max(0, row) : undefined,
            fetch: matches
                ? async (first, rows) => matches.slice(first, first + rows)
                : this.#source.machines,
            render: machineRow,
        });
    }
}
