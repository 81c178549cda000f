// Where the page's data comes from: the server, or the saved page itself.
/* exported ServerSource, SavedSource, Gone, Unreachable */

/** @typedef {ServerSource | SavedSource} Source */

/** What was asked for is no longer there, as when the traced program has been run again. */
class Gone extends Error {}

/** The server does not answer. */
class Unreachable extends Error {}

class ServerSource {
    /**
     * @template Answer
     * @param {string} address
     * @param {RequestInit} [options]
     * @returns {Promise<Answer>}
     */
    async #ask(address, options) {
        try {
            const response = await fetch(address, options);
            if (response.ok) return await response.json();
        } catch (cause) {
            throw new Unreachable(address, { cause });
        }
        throw new Gone(address);
    }

    /** @returns {Promise<Overview>} */
    overview() {
        return this.#ask("/overview");
    }

    /** @returns {Promise<Simulation>} */
    simulation() {
        return this.#ask("/simulation");
    }

    /**
     * From the machine numbered `first`, those whose names hold `name`.
     * @type {(first: number, count: number, name?: string) => Promise<Machine[]>}
     */
    machines = (first, count, name = "") =>
        this.#ask(`/machines?first=${first}&count=${count}&${new URLSearchParams({ name })}`);

    /** @type {(machine: number, first: number, count: number) => Promise<Entry[]>} */
    entries = (machine, first, count) =>
        this.#ask(`/entries?machine=${machine}&first=${first}&count=${count}`);

    /** @type {(machine: number, entry?: number) => Promise<State>} With no entry, the latest. */
    state = (machine, entry) => this.#ask(`/state?machine=${machine}&entry=${entry ?? "now"}`);

    /** @type {(chart: number) => Promise<Outline>} */
    outline = (chart) => this.#ask(`/outline?chart=${chart}`);

    /** @type {(chart: number) => Promise<Drawing>} */
    drawing = (chart) => this.#ask(`/drawing?chart=${chart}`);

    /** @type {(address: string, body?: string) => Promise<Overview>} */
    post = (address, body) => this.#ask(address, { method: "POST", body });
}

class SavedSource {
    /** @param {Saved} saved */
    constructor(saved) {
        this.saved = saved;
    }

    async overview() {
        return { ...this.saved.overview, machines: this.saved.machines.length };
    }

    async simulation() {
        if (!this.saved.simulation) throw new Gone("simulation");
        return this.saved.simulation;
    }

    /** @type {(machine: number, entry: number) => {entry: Entry, state: State}} */
    #moment = (machine, entry) => {
        const { entries, newestFirst } = this.saved.machines[machine];
        return newestFirst[entries - 1 - entry];
    };

    /** @type {ServerSource["machines"]} */
    machines = async (first, count, name = "") =>
        this.saved.machines
            .map((saved, machine) => ({ ...saved, machine })) // Some may have been left out.
            .slice(first)
            .filter((saved) => saved.name.toLowerCase().includes(name.toLowerCase()))
            .slice(0, count);

    /** @type {ServerSource["entries"]} */
    entries = async (machine, first, count) => {
        const length = Math.min(count, this.saved.machines[machine].entries - first);
        return Array.from({ length }, (_, i) => this.#moment(machine, first + i).entry);
    };

    /** @type {ServerSource["state"]} */
    state = async (machine, entry) =>
        entry === undefined ? this.saved.machines[machine].now : this.#moment(machine, entry).state;

    /** @type {ServerSource["outline"]} */
    outline = async (chart) => this.saved.outlines[chart];

    /** @type {ServerSource["drawing"]} */
    drawing = async (chart) =>
        this.saved.drawings[chart] ?? { error: "the trace has too many charts for one page" };
}
