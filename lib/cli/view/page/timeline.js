// The list of a machine's entries, and the user's place: which machine, and which entry.
/* global byId, make, setText, duration, countOf, entryWords, LongList, Machines */
/* exported Timeline */

const PLAYING_MILLISECONDS = 800;

// How far back to look, past refusals, for the transition that was taken last.
const RECENT_ENTRIES = 16;

/**
 * @typedef {object} Moment
 * @property {Entry} entry
 * @property {Entry} [taken] That entry, or else the last before it, in which something happened.
 * @property {State} state What the entry left.
 */

/** @param {Entry} entry */
function entryRow(entry) {
    const { label, what, why } = entryWords(entry);
    return [
        make("span", `label ${entry.kind}`, label),
        make("span", "name", what),
        make("span", "time", duration(entry.time)),
        make("span", "why", why),
    ];
}

class Timeline {
    /** The machine on show. */
    machine = 0;
    /**
     * The entry on show, or undefined to keep up with the newest.
     * @type {number | undefined}
     */
    #entry;
    /** The entries that the machine had when it was last shown. */
    #first = 0;
    #last = -1;
    /** @type {number | undefined} */
    #player;
    /** The user has gone somewhere, so the lists must scroll to it. */
    #hasMoved = true;
    #source;
    #onChange;
    #machines;
    /** @type {LongList<Entry>} */
    #entries;

    /**
     * @param {Source} source
     * @param {() => void} onChange Asks for a call of show().
     */
    constructor(source, onChange) {
        this.#source = source;
        this.#onChange = onChange;
        this.#machines = new Machines(source, (machine) => this.choose(machine), onChange);
        this.#entries = new LongList(
            byId("entries"),
            (row) => this.goTo(this.#first + row),
            onChange,
        );
    }

    /** @param {number} machine */
    choose(machine) {
        this.machine = machine;
        this.#machines.chosen = machine;
        this.#first = 0;
        this.#last = -1;
        this.goTo(undefined);
    }

    /** @param {number | undefined} entry */
    goTo(entry) {
        this.#stopPlaying();
        this.#moveTo(entry);
    }

    /** @param {number | undefined} entry */
    #moveTo(entry) {
        this.#entry = entry;
        this.#entries.chosen = (entry ?? this.#last) - this.#first;
        this.#hasMoved = true;
        this.#onChange();
    }

    /**
     * A step past the newest entry goes back to live.
     * @param {number} entries
     */
    #after(entries) {
        const entry = (this.#entry ?? this.#last) + entries;
        return entry > this.#last ? undefined : Math.max(this.#first, entry);
    }

    /** @param {number} entries */
    step(entries) {
        this.goTo(this.#after(entries));
    }

    #stopPlaying() {
        clearInterval(this.#player);
        this.#player = undefined;
    }

    /** Steps forward by itself, from the entry on show, or from the start if that is the newest. */
    playOrPause() {
        if (this.#player !== undefined) return this.goTo(this.#entry);
        this.#player = setInterval(() => {
            if (this.#last < 0) return; // The machine has not been shown yet.
            const next = this.#after(1);
            if (next === undefined) this.#stopPlaying();
            this.#moveTo(next);
        }, PLAYING_MILLISECONDS);
        const isAtEnd = this.#entry === undefined || this.#entry >= this.#last;
        this.#moveTo(isAtEnd ? this.#first : this.#entry);
    }

    #showTransport() {
        const count = this.#last + 1;
        const all = countOf(count, "entry", "entries");
        const place =
            this.#entry === undefined ? "" : `${(this.#entry + 1).toLocaleString("en")} of `;
        setText(byId("place"), count > 0 ? place + all : "");
        byId("live").ariaPressed = String(this.#entry === undefined);
        byId("play").ariaPressed = String(this.#player !== undefined);
        byId("past").hidden = this.#entry === undefined;
    }

    /**
     * Shows both lists, and gives the moment that is chosen in them, if there is a machine.
     * @param {number} machineCount
     * @returns {Promise<Moment | undefined>}
     */
    async show(machineCount) {
        const { machine } = this;
        const source = this.#source;
        const [found] = machine < machineCount ? await source.machines(machine, 1) : [];
        if (machine !== this.machine) return this.show(machineCount);
        const hasMoved = this.#hasMoved;
        const keepsUp = this.#entry === undefined && this.#entries.isAtEnd;
        const first = (this.#first = found?.first ?? 0);
        const last = (this.#last = (found?.entries ?? 0) - 1);
        if (this.#entry !== undefined) this.#entry = Math.max(first, this.#entry);
        const entry = this.#entry ?? last;
        this.#hasMoved = false;
        this.#entries.chosen = entry - first;
        const oldest = Math.max(first, entry + 1 - RECENT_ENTRIES);
        const [recent, state] = await Promise.all([
            last >= 0 ? source.entries(machine, oldest, entry + 1 - oldest) : [],
            last >= 0 ? source.state(machine, this.#entry) : undefined,
            this.#machines.show(machineCount, () => this.machine, hasMoved),
            this.#entries.show({
                count: last + 1 - first,
                reveal: hasMoved || keepsUp ? entry - first : undefined,
                fetch: (row, count) => source.entries(machine, first + row, count),
                render: entryRow,
            }),
        ]);
        this.#showTransport();
        recent.reverse();
        const taken = recent.find(({ kind }) => kind === "move" || kind === "stay");
        return recent[0] && state && { entry: recent[0], taken, state };
    }
}
