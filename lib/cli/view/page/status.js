// The title bar, and the notices beneath it.
/* global byId, make, setText, keepInStep, sentence */
/* exported showStatus, showLostServer */

/** @typedef {{level: "error" | "warning", name: string, detail: string}} Notice */

/** @param {Notice[]} notices */
function showNotices(notices) {
    keepInStep(
        byId("notices"),
        notices,
        ({ level, name }) =>
            make("p", `notice ${level}`, make("b", "", name), " ", make("span", "")),
        (element, { detail }) => setText(element.children[1], detail),
    );
}

/**
 * @param {string} words
 * @param {"running" | "ended" | "failed"} look
 */
function showStanding(words, look) {
    setText(byId("standing"), words);
    byId("standing-dot").className = `dot ${look}`;
}

/**
 * @param {Simulation} simulation
 * @returns {Notice[]}
 */
function chartNotices({ broken, problems, restarted, machine }) {
    const error = problems.find(({ level }) => level === "error");
    if (broken) {
        const name =
            machine === undefined
                ? "The file does not load."
                : "The file does not load, so its last good version runs on.";
        const place = error?.line ? `Line ${error.line}: ` : "";
        return [{ level: "error", name, detail: place + (error?.message ?? "") }];
    }
    const name = "The machine has started again, as it could not move to the new chart.";
    return restarted ? [{ level: "warning", name, detail: restarted }] : [];
}

/**
 * @param {Overview} overview
 * @param {Simulation | undefined} simulation
 * @param {Saved | undefined} saved
 */
function showStatus({ title, ended, problem }, simulation, saved) {
    document.title = `${title} – hpsm view`;
    setText(byId("title"), title);
    if (saved) showStanding(simulation ? "saved chart" : "saved trace", "ended");
    else if (simulation?.broken) showStanding("waiting for the file to be mended", "failed");
    else if (simulation) showStanding("simulating, and following the file", "running");
    else if (problem) showStanding("the trace is damaged", "failed");
    else if (ended) showStanding("the trace has ended", "ended");
    else showStanding("following the trace", "running");

    const notices = simulation ? chartNotices(simulation) : [];
    if (problem) {
        const name = `The trace stops${problem.line ? ` at line ${problem.line}` : ""}:`;
        notices.push({ level: "error", name, detail: problem.message });
    }
    if (saved?.cut)
        notices.push({ level: "warning", name: "Not all is here.", detail: sentence(saved.cut) });
    showNotices(notices);
}

function showLostServer() {
    showStanding("not connected", "failed");
    const detail = "Start it again with the same --port, and this page carries on.";
    showNotices([{ level: "error", name: "hpsm view does not answer.", detail }]);
}
