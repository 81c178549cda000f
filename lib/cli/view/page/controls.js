// The simulator's controls: events, guards and time.
/* global byId, make, fill, setText, keepInStep, duration */
/* exported Controls */

const RUNNING_MILLISECONDS = 50;

// In a list of more events than this, those that no active state listens for begin hidden.
const FEW_EVENTS = 24;

/** @param {number} seconds */
function waitLine(seconds) {
    return `+${(seconds * 1000).toFixed(6)}`;
}

/**
 * Sends the simulator a request, which is worked out once those before it have been shown.
 * @typedef {(address: string, body?: () => string) => Promise<void>} Drive
 */

class Controls {
    #drive;
    #onAct;
    #filter = /** @type {HTMLInputElement} */ (byId("event-name"));
    #showsAll = /** @type {HTMLInputElement} */ (byId("all-events"));
    #stepSize = /** @type {HTMLSelectElement} */ (byId("step-size"));
    /** @type {Simulation | undefined} */
    #simulation;
    /**
     * The events that the keys from 1 to 9 send.
     * @type {string[]}
     */
    #numbered = [];
    /**
     * Stands for the present spell of real time, if there is one.
     * @type {object | undefined}
     */
    #running;
    /** Two tabs that both kept the clock would make it run twice as fast, so the later one wins. */
    #tabs = new BroadcastChannel("real time");

    /**
     * @param {Drive} drive
     * @param {() => void} onAct Hears that the user has done something to the machine.
     */
    constructor(drive, onAct) {
        this.#drive = drive;
        this.#onAct = onAct;
        this.#tabs.addEventListener("message", () => this.stopRunning());
        this.#filter.addEventListener("input", () => this.#showEvents());
        this.#showsAll.addEventListener("change", () => this.#showEvents());
        this.#filter.addEventListener("keydown", ({ key }) => {
            const name = this.#filter.value.trim();
            if (key === "Enter" && name) this.#act(() => `send ${name}`);
            if (key === "Enter" || key === "Escape") this.#filter.value = "";
            if (key === "Escape") this.#filter.blur();
            this.#showEvents();
        });
    }

    /** @param {() => string} line */
    #act(line) {
        this.#onAct();
        this.#drive("/script", line);
    }

    /** @param {number} number */
    sendNumbered(number) {
        this.#act(() => (this.#numbered[number - 1] ? `send ${this.#numbered[number - 1]}` : ""));
    }

    stepTime() {
        this.#act(() => waitLine(Number(this.#stepSize.value)));
    }

    goToNextTimer() {
        this.#act(() => {
            const deadline = this.#simulation?.deadline;
            return deadline === undefined ? "" : waitLine(deadline);
        });
    }

    restart() {
        this.#drive("/restart");
    }

    stopRunning() {
        this.#running = undefined;
        byId("run").ariaPressed = "false";
    }

    /** The page keeps the clock, so time stops when it is closed. */
    async runOrStop() {
        if (this.#running) return this.stopRunning();
        const spell = (this.#running = {});
        byId("run").ariaPressed = "true";
        this.#tabs.postMessage("started");
        this.#onAct();
        for (let then = performance.now(); this.#running === spell;) {
            // After the computer has slept, the machine should not be made to catch up.
            const milliseconds = Math.min(Math.floor(performance.now() - then), 2000);
            then = milliseconds < 2000 ? then + milliseconds : performance.now();
            await Promise.all([
                this.#drive("/script", () => `+${milliseconds}`),
                new Promise((resolve) => setTimeout(resolve, RUNNING_MILLISECONDS)),
            ]);
        }
    }

    /** @param {Offer} offer */
    #eventButton({ name }) {
        const button = make("button", "", make("kbd", ""), make("span", "name", name));
        button.addEventListener("click", () => this.#act(() => `send ${name}`));
        return button;
    }

    /**
     * @param {HTMLElement} button
     * @param {Offer} offer
     */
    #updateEventButton(button, { name, outcome, why }) {
        const number = this.#numbered.indexOf(name) + 1;
        const marks = { taken: "•", deferred: "…", refused: "×", unhandled: "" };
        button.className = `event ${outcome}`;
        button.title = outcome === "taken" ? "would be taken now" : why;
        button.ariaLabel = `${name}: ${button.title}`;
        setText(button.children[0], number > 0 ? String(number) : marks[outcome]);
    }

    #showEvents() {
        const events = this.#simulation?.events ?? [];
        const typed = this.#filter.value.trim().toLowerCase();
        const isFew = events.length <= FEW_EVENTS;
        const focused = document.activeElement;
        const focusedName = focused instanceof HTMLElement && focused.dataset.name;
        const shown = events.filter(({ name, outcome }) =>
            typed
                ? name.toLowerCase().includes(typed)
                : isFew ||
                  this.#showsAll.checked ||
                  outcome !== "unhandled" ||
                  name === focusedName,
        );
        const taken = events.filter(({ outcome }) => outcome === "taken");
        this.#numbered = taken.slice(0, 9).map(({ name }) => name);
        keepInStep(
            byId("events"),
            shown,
            (offer) => this.#eventButton(offer),
            (button, offer) => this.#updateEventButton(button, offer),
        );
        byId("all-events-label").hidden = isFew;
        byId("no-events").hidden = shown.length > 0;
        setText(
            byId("no-events"),
            typed ? "No such event. Enter sends it anyway." : "No active state names an event.",
        );
    }

    /** @param {string} name */
    #guardSwitch(name) {
        const button = make("button", "guard", make("span", "name", name), make("span", "answer"));
        button.role = "switch";
        button.addEventListener("click", () =>
            this.#act(() => `${button.ariaChecked === "true" ? "unset" : "set"} ${name}`),
        );
        return button;
    }

    /** @param {Simulation} simulation */
    show(simulation) {
        const { guards, deadline, log, machine } = simulation;
        this.#simulation = simulation;
        byId("controls").hidden = machine === undefined;
        this.#showEvents();

        byId("guards-panel").hidden = guards.length === 0;
        keepInStep(
            byId("guards"),
            guards,
            ({ name }) => this.#guardSwitch(name),
            (button, { answer }) => {
                button.ariaChecked = String(answer);
                setText(button.children[1], String(answer));
            },
        );

        byId("next-timer").ariaDisabled = String(deadline === undefined);
        setText(
            byId("deadline"),
            deadline === undefined ? "no timer is running" : `next in ${duration(deadline)}`,
        );

        byId("log-panel").hidden = log.length === 0;
        if (byId("log").textContent !== log.join("")) {
            fill(byId("log"), ...log.map((line) => make("li", "", line)));
            byId("log").scrollTop = byId("log").scrollHeight;
        }
    }
}
