// Keeps the page up to date with its source, and passes the user's orders to the simulator.
/* global byId, Gone, Unreachable, ServerSource, SavedSource, Diagram, Timeline, Controls, Problems,
   isPending, showMoment, showNoMoment, showStatus, showLostServer */
/* exported Viewer */

const POLLING_MILLISECONDS = 100;
const IDLE_POLLING_MILLISECONDS = 1000;

class Viewer {
    #source;
    /** @type {Overview | undefined} */
    #overview;
    /** @type {Simulation | undefined} */
    #simulation;
    /** @type {Map<number, {outline: Outline, drawing: Drawing}>} */
    #charts = new Map();
    /** The page must be shown again, even if the overview is the same. */
    #isStale = true;
    #isLost = false;
    #shown = { machine: 0, chart: 0 };
    /** Refreshes and orders take turns, so that a late answer never replaces a newer one. */
    #turns = Promise.resolve();
    #isRefreshWaiting = false;
    #problems = new Problems((finding, index) => this.#playPath(finding, index));

    diagram = new Diagram();
    timeline;
    controls = new Controls(
        (address, body) => this.#drive(address, body),
        () => this.timeline.goTo(undefined),
    );

    /** @param {Source} source */
    constructor(source) {
        this.#source = source;
        this.timeline = new Timeline(source, () => {
            this.#isStale = true;
            this.#refreshSoon();
        });
    }

    get #saved() {
        return this.#source instanceof SavedSource ? this.#source.saved : undefined;
    }

    async follow() {
        do {
            await this.#refreshSoon();
            const isIdle = this.#isLost || document.hidden;
            const pause = isIdle ? IDLE_POLLING_MILLISECONDS : POLLING_MILLISECONDS;
            await new Promise((resolve) => setTimeout(resolve, pause));
        } while (!this.#saved);
    }

    /** @param {() => Promise<void>} work */
    #inTurn(work) {
        this.#turns = this.#turns.then(work).catch((error) => {
            this.#isStale = true;
            if (error instanceof Unreachable) this.#loseServer();
            else if (!(error instanceof Gone)) reportError(error);
        });
        return this.#turns;
    }

    #loseServer() {
        this.#isLost = true;
        this.controls.stopRunning();
        showLostServer();
    }

    #refreshSoon() {
        if (this.#isRefreshWaiting) return this.#turns;
        this.#isRefreshWaiting = true;
        return this.#inTurn(async () => {
            this.#isRefreshWaiting = false;
            await this.#refresh(await this.#source.overview());
        });
    }

    /** @type {Drive} */
    #drive = (address, body) =>
        this.#inTurn(async () => {
            if (this.#source instanceof ServerSource)
                await this.#refresh(await this.#source.post(address, body?.()));
        });

    /**
     * @param {Problem} finding
     * @param {number} index
     */
    async #playPath(finding, index) {
        this.controls.stopRunning();
        if (finding.machine === undefined) await this.#drive(`/play?finding=${index}`);
        else this.timeline.choose(finding.machine);
        this.timeline.playOrPause();
    }

    /** @param {Overview} overview */
    async #takeIn(overview) {
        const before = this.#overview;
        const isNewRun = overview.run !== before?.run;
        if (isNewRun || overview.edition !== before.edition) this.#charts.clear();
        if (isNewRun) this.timeline.choose(0);
        if (overview.revision === undefined) this.#simulation = undefined;
        else if (isNewRun || overview.revision !== before.revision)
            this.#simulation = await this.#source.simulation();
        this.#overview = overview;

        const simulation = this.#simulation;
        const isSimulating = simulation && !this.#saved;
        byId("machines-panel").hidden = Boolean(simulation);
        byId("chart-panels").hidden = !simulation;
        byId("simulator").hidden = !isSimulating;
        showStatus(overview, simulation, this.#saved);
        if (simulation) this.#problems.show(simulation);
        if (!isSimulating) return;
        this.controls.show(simulation);
        const { machine = 0 } = simulation;
        if (machine !== this.timeline.machine) this.timeline.choose(machine);
    }

    /** @param {number} number */
    async #chart(number) {
        const chart = this.#charts.get(number) ?? {
            outline: await this.#source.outline(number),
            drawing: {},
        };
        this.#charts.set(number, chart);

        if (isPending(chart.drawing)) chart.drawing = await this.#source.drawing(number);
        if (isPending(chart.drawing)) this.#isStale = true;
        return chart;
    }

    /** @param {Overview} overview */
    #showNothing({ ended, problem }) {
        showNoMoment();
        if (this.#simulation)
            this.diagram.say(
                "There is no chart yet",
                "It appears once you save a file that loads.",
            );
        else if (ended || problem)
            this.diagram.say("The trace has no machines", "There is nothing to show.");
        else this.diagram.say("Waiting for the program…", "Its machines appear as it adds them.");
    }

    /** @param {Overview} overview */
    async #refresh(overview) {
        this.#isLost = false;
        if (!this.#isStale && JSON.stringify(overview) === JSON.stringify(this.#overview)) return;
        this.#isStale = false;
        await this.#takeIn(overview);
        const moment = await this.timeline.show(overview.machines);
        if (!moment) return this.#showNothing(overview);
        const { state, entry } = moment;
        const { outline, drawing } = await this.#chart(state.chart);
        // The next version of a chart keeps the user's zoom, but another machine's chart does not.
        const { machine } = this.timeline;
        if (machine !== this.#shown.machine && state.chart !== this.#shown.chart)
            this.diagram.camera.fit();
        this.#shown = { machine, chart: state.chart };
        showMoment(outline, state, entry);
        this.diagram.show(outline, drawing, moment);
    }
}
