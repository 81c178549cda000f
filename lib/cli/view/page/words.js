// How the page words times, counts, transitions and the entries of a timeline.
/* exported duration, countOf, sentence, transitionWords, effectWords, entryWords */

/** @param {number} seconds */
function duration(seconds) {
    const isTiny = seconds > 0 && seconds < 0.001;
    return `${isTiny ? seconds.toPrecision(2) : seconds.toFixed(3)} s`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
function countOf(count, one, many = `${one}s`) {
    return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Only for a message that is known to begin with a word, as a name must keep its case.
 * @param {string} message
 */
function sentence(message) {
    return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/**
 * Such as "push paused".
 * @param {Transition} transition
 */
function effectWords({ op, to }) {
    if (op === "change") return `→ ${to}`;
    return [op ?? "stay", to].filter(Boolean).join(" ");
}

/**
 * Such as "playing: hit [last_life] → game_over".
 * @param {Transition} transition
 */
function transitionWords(transition) {
    const { from, event, after, guard } = transition;
    const parts = [event, after && `after ${after} s`, guard && `[${guard}]`];
    const slash = transition.op === "change" ? "" : "/";
    return `${from}: ${[...parts, slash, effectWords(transition)].filter(Boolean).join(" ")}`;
}

/** @param {Entry} entry */
function causeWords({ cause, event, guard, payload }) {
    const agreed = guard ? `, and ${guard} was true` : "";
    switch (cause) {
        case "event":
            return `on ${event}${payload ? ` with ${payload}` : ""}${agreed}`;
        case "timeout":
            return `its time was up${agreed}`;
        case "guard":
            return `${guard ?? "its guard"} was true`;
        case "eventless":
            return "it needs no event";
        case "final":
            return "it reached a final state";
        default:
            return "the program asked for it";
    }
}

/** @param {Entry} entry */
function moveWords(entry) {
    const { op = "move", from, to } = entry;
    if (op === "start") return { label: op, what: to ?? "", why: "the machine started" };
    if (op === "restore") return { label: op, what: to ?? "", why: "from a snapshot" };
    const what = from && to && from !== to ? `${from} → ${to}` : (to ?? from ?? "");
    return { label: op, what, why: op === "reload" ? "the chart changed" : causeWords(entry) };
}

/**
 * The entry's own message begins by naming the event or the transition, which are shown anyway.
 * @param {Entry} entry
 */
function refusalWords({ tries = [], message = "", event }) {
    const why = tries[0]?.message;
    if (why && message.endsWith(why)) return why;
    const opening = `event ${event}: `;
    return message.startsWith(opening) ? message.slice(opening.length) : message;
}

/**
 * @param {Entry} entry
 * @returns {{label: string, what: string, why: string}}
 */
function entryWords(entry) {
    const { event = "", state = "" } = entry;
    switch (entry.kind) {
        case "move":
            return moveWords(entry);
        case "stay": {
            const times = entry.times ? `${countOf(entry.times, "time")}: ` : "";
            return { label: "stay", what: state, why: times + causeWords(entry) };
        }
        case "keep":
            return { label: "waits", what: event, why: `${state} keeps it for later` };
        case "refusal":
            return { label: "refused", what: event || state, why: refusalWords(entry) };
        case "flicker":
            return {
                label: "flicker",
                what: `${entry.from} ↔ ${entry.to}`,
                why: `${entry.moves} moves in ${duration(entry.seconds ?? 0)}`,
            };
        default:
            return { label: "begin", what: "", why: "the trace begins here" };
    }
}
