// The panels that tell of one moment of a machine: its stacks, what it waits for, and the entry of
// the timeline that led there.
/* global byId, make, fill, setText, duration, effectWords, transitionWords, entryWords */
/* exported showMoment, showNoMoment */

/** @param {Activation} activation */
function stackItem({ name, clock, suspended }) {
    const standing = suspended ? "suspended" : "active";
    return make(
        "li",
        standing,
        make("span", "name", name),
        make("span", "standing", standing),
        make("span", "time", duration(clock)),
    );
}

/** @param {State} state */
function showStacks({ stacks = [], activations = [], final }) {
    const filled = stacks.filter((stack) => stack.activations.length > 0);
    const shown = filled.map(({ id, name, activations: places }) => {
        const topFirst = places.map((place) => stackItem(activations[place])).reverse();
        const owner = make("h3", id < 0 ? "" : "name", id < 0 ? "top level" : name);
        return make("div", "stack", owner, make("ol", "", ...topFirst));
    });
    const stopped = final ? `The machine has finished in ${final}.` : "The machine is not running.";
    replaceIfChanged(byId("stacks"), shown.length > 0 ? shown : [make("p", "empty", stopped)]);
}

/**
 * @param {Timer} timer
 * @param {Transition} transition
 */
function timerItem({ seconds, frozen }, transition) {
    const left = seconds === undefined ? "never" : seconds > 0 ? duration(seconds) : "due";
    const item = make(
        "li",
        frozen ? "suspended" : "",
        make("span", "name", `${transition.from} ${effectWords(transition)}`),
        frozen && make("span", "standing", "frozen"),
        make("span", "time", left),
    );
    item.title = transitionWords(transition);
    if (transition.after && seconds !== undefined)
        item.style.setProperty("--passed", `${100 * Math.max(0, 1 - seconds / transition.after)}%`);
    return item;
}

/** @param {Waiting} waiting */
function eventItem({ event, seconds, kept }) {
    return make(
        "li",
        "",
        make("span", "name", event),
        make("span", "standing", kept ? "deferred" : "delayed"),
        seconds !== undefined && make("span", "time", duration(seconds)),
    );
}

/**
 * @param {State} state
 * @param {Outline} outline
 */
function showWaits({ timers = [], events = [] }, outline) {
    const items = [
        ...timers.map((timer) => timerItem(timer, outline.transitions[timer.transition])),
        ...events.map(eventItem),
    ];
    const nothing = make("p", "empty", "No timer is running, and no event waits.");
    replaceIfChanged(byId("waits"), [items.length > 0 ? make("ul", "", ...items) : nothing]);
}

/**
 * @param {Try} tried
 * @param {Outline} outline
 */
function tryItem({ transition, result, message, seconds }, outline) {
    const left = seconds ? ` (${duration(seconds)} to go)` : "";
    const described = outline.transitions[transition];
    return make(
        "li",
        result === 0 ? "yes" : "no",
        make("span", "name", described ? transitionWords(described) : `transition ${transition}`),
        make("span", "verdict", result === 0 ? "enabled" : `${message}${left}`),
    );
}

/**
 * @param {Entry} entry
 * @param {Outline} outline
 */
function showReason(entry, outline) {
    const { label, what, why } = entryWords(entry);
    const hooks = /** @type {const} */ (["exited", "paused", "entered", "resumed"]).flatMap(
        (kind) => {
            const names = entry[kind]?.join(", ");
            return names ? [make("span", "", `${kind} `, make("span", "name", names))] : [];
        },
    );
    const tries = (entry.tries ?? []).map((tried) => tryItem(tried, outline));
    replaceIfChanged(byId("reason"), [
        make(
            "p",
            "headline",
            make("span", `label ${entry.kind}`, label),
            make("span", "name", what),
            make("span", "why", why),
        ),
        make("p", "hooks", ...hooks),
        make("ul", "tries", ...tries),
        ...(entry.partial ? [make("p", "empty", "The step was too long to list in full.")] : []),
    ]);
}

/**
 * Leaves equal content alone, so that its text can be selected while the machine runs.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function replaceIfChanged(parent, children) {
    const old = parent.children;
    if (old.length !== children.length || children.some((child, i) => !child.isEqualNode(old[i])))
        fill(parent, ...children);
}

/**
 * @param {Outline} outline
 * @param {State} state
 * @param {Entry} entry
 */
function showMoment(outline, state, entry) {
    setText(byId("clock"), duration(state.time));
    showStacks(state);
    showWaits(state, outline);
    showReason(entry, outline);
}

function showNoMoment() {
    setText(byId("clock"), "");
    for (const id of ["stacks", "waits"])
        replaceIfChanged(byId(id), [make("p", "empty", "There is no machine yet.")]);
    fill(byId("reason"));
}
