// What the loader says of a chart's file, and what the search finds in it.
/* global byId, make, fill, setText, countOf */
/* exported Problems */

/** @param {Problem} problem */
function problemItem({ level, line, message }) {
    const place = line > 0 && make("span", "line", `line ${line}`);
    const heading = make("p", "", make("span", `label ${level}`, level), place);
    return make("li", "problem", heading, make("p", "", message));
}

/** @param {number} count */
function unlistedItem(count) {
    return count > 0 && make("li", "empty", `and ${count} more, which hpsm check lists`);
}

class Problems {
    #onPlay;
    #shown = "";

    /** @param {(finding: Problem, index: number) => void} onPlay */
    constructor(onPlay) {
        this.#onPlay = onPlay;
    }

    /**
     * @param {Problem} finding
     * @param {number} index
     */
    #findingItem(finding, index) {
        const item = problemItem(finding);
        if (finding.script === undefined) return item;
        const lines = finding.script.split("\n").filter(Boolean);
        const steps = lines[0] === "start again" && lines.length > 1 ? lines.slice(1) : lines;
        const play = make("button", "play-path", "Play the path");
        play.addEventListener("click", () => this.#onPlay(finding, index));
        item.append(make("ol", "path", ...steps.map((step) => make("li", "name", step))));
        if (finding.caveat) item.append(make("p", "empty", finding.caveat));
        item.append(play);
        return item;
    }

    /** @param {Simulation} simulation */
    show({ problems, unlisted, findings, machine }) {
        const key = JSON.stringify([problems, unlisted, findings, machine === undefined]);
        if (key === this.#shown) return;
        this.#shown = key;

        /** @type {(problem: Problem) => number} */
        const rank = ({ level }) => (level === "error" ? 0 : 1);
        const sorted = [...problems].sort((a, b) => rank(a) - rank(b) || a.line - b.line);
        byId("problems-panel").hidden = problems.length === 0;
        setText(byId("problem-count"), countOf(problems.length + unlisted, "problem"));
        fill(byId("problems"), ...sorted.map(problemItem), unlistedItem(unlisted));

        const {
            list = [],
            unlisted: more = 0,
            summary = "Searching for dead ends…",
        } = findings ?? {};
        const items = list.map((finding, index) => this.#findingItem(finding, index));
        byId("findings-panel").hidden = machine === undefined;

        setText(byId("summary"), summary);
        fill(byId("findings"), ...items, unlistedItem(more));
    }
}
