// Starts the page, and says what each key and button does.
/* global byId, ServerSource, SavedSource, Viewer, installCommands */

const ZOOM_STEP = 1.3;

/** @param {Viewer} viewer */
function simulatorCommands({ controls }) {
    /** @type {Command[]} */
    const commands = [
        {
            keys: [..."123456789"],
            listedAs: "1 – 9",
            what: "Send the event with that number",
            run: (key) => controls.sendNumbered(Number(key)),
        },
        { keys: ["e", "/"], what: "Type an event's name", run: () => byId("event-name").focus() },
        {
            keys: ["g"],
            what: "Go to the guards",
            needs: "guards",
            run: () => byId("guards").querySelector("button")?.focus(),
        },
        {
            keys: ["t"],
            what: "Let one step of time pass",
            button: "step",
            run: () => controls.stepTime(),
        },
        {
            keys: ["n"],
            what: "Go to the next timer",
            button: "next-timer",
            run: () => controls.goToNextTimer(),
        },
        {
            keys: ["r"],
            what: "Run in real time, or stop",
            button: "run",
            run: () => controls.runOrStop(),
        },
        { keys: ["s"], what: "Start again", button: "restart", run: () => controls.restart() },
    ];
    return commands.map((command) => ({ needs: "controls", ...command }));
}

/**
 * @param {Viewer} viewer
 * @returns {Command[]}
 */
function timelineCommands({ timeline }) {
    return [
        {
            keys: ["ArrowLeft", ","],
            listedAs: "←",
            what: "Step back",
            button: "back",
            run: () => timeline.step(-1),
        },
        {
            keys: ["ArrowRight", "."],
            listedAs: "→",
            what: "Step forward",
            button: "forward",
            run: () => timeline.step(1),
        },
        {
            keys: ["b"],
            what: "Go to the beginning",
            button: "first",
            run: () => timeline.step(-Infinity),
        },
        {
            keys: ["p"],
            what: "Play the timeline, or pause",
            button: "play",
            run: () => timeline.playOrPause(),
        },
        {
            keys: ["l"],
            what: "Return to the latest",
            button: "live",
            run: () => timeline.goTo(undefined),
        },
        { keys: ["h"], what: "Go to the timeline's list", run: () => byId("entries").focus() },
        {
            keys: ["m"],
            what: "Go to the list of machines",
            needs: "machines",
            run: () => byId("machines").focus(),
        },
        {
            keys: ["/"],
            what: "Find a machine by its name",
            needs: "machines",
            run: () => byId("machine-name").focus(),
        },
        {
            keys: [],
            listedAs: "↑ ↓",
            what: "Move in a list; also Page Up, Page Down, Home and End",
        },
    ];
}

/**
 * @param {Viewer} viewer
 * @returns {Command[]}
 */
function diagramCommands({ diagram }) {
    const { camera } = diagram;
    return [
        { keys: ["+", "="], what: "Zoom in", button: "zoom-in", run: () => camera.zoom(ZOOM_STEP) },
        {
            keys: ["-"],
            listedAs: "−",
            what: "Zoom out",
            button: "zoom-out",
            run: () => camera.zoom(1 / ZOOM_STEP),
        },
        { keys: ["f", "0"], what: "Fit the whole chart", button: "fit", run: () => camera.fit() },
        {
            keys: ["a"],
            what: "Zoom to the active state",
            button: "locate",
            run: () => diagram.goToActiveState(),
        },
        {
            keys: ["d"],
            what: "Go to the diagram, to pan with the arrows",
            run: () => byId("diagram").focus(),
        },
    ];
}

/** The page follows the system's choice until this is used. */
function swapTheme() {
    const { dataset } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}

function startPage() {
    const saved = document.getElementById("saved")?.textContent;
    const viewer = new Viewer(saved ? new SavedSource(JSON.parse(saved)) : new ServerSource());
    if (saved) byId("live").textContent = "Latest";
    installCommands({
        Simulator: simulatorCommands(viewer),
        Timeline: timelineCommands(viewer),
        Diagram: diagramCommands(viewer),
        Page: [
            { keys: [], listedAs: "Tab", what: "Go to the next control" },
            { keys: ["c"], what: "Swap light and dark colours", button: "theme", run: swapTheme },
        ],
    });
    viewer.follow();
}

startPage();
