// hpsm view CHART
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { open, openView } = require("./pages.js");
const { GAME, chartFile, eventually, fresh, startView, withDot } = require("./support.js");

const CHOSEN = "#entries [aria-selected=true]";

test("clicks send events and turn guards, and a refusal gives its reason", async (t) => {
    const screen = await openView(t, [chartFile(GAME)]);
    const click = (name) => screen.page.getByRole("button", { name }).click();
    await screen.lights(["menu"]);
    await screen.shows(".event.taken .name", ["start"]);

    await click("start: would be taken now");
    await screen.lights(["playing"]);
    await screen.marks("taken", "start");
    await screen.shows("#log", /welcome/);
    await click("hit: a guard said no");
    await screen.shows(CHOSEN, /^refused hit .*last_life/);
    await screen.shows("#reason .tries .no", /playing: hit \[last_life\] → game_over/);
    await screen.marks("refused", "hit [last_life]");
    await screen.marks("taken", "start");

    await click("pause:");
    await screen.lights(["paused"], ["playing"]);
    await screen.shows("#stacks li", ["paused active 0.000 s", "playing suspended 0.000 s"]);
    await click("hit:");
    await screen.shows("#waits li", ["playing → menu frozen 60.000 s", "hit deferred"]);
    await screen.page.getByRole("switch", { name: "last_life" }).click();
    await screen.shows("#guards", "last_life true");
    await click("back:");
    await screen.lights(["game_over"]);
    await screen.shows(
        "#reason .headline",
        "change playing → game_over on hit, and last_life was true",
    );
});

test("the keyboard alone drives the machine, its time and its timeline", async (t) => {
    const screen = await openView(t, [chartFile(GAME)]);
    await screen.lights(["menu"]);
    await screen.press("1", "t", "t");
    await screen.shows("#waits li", ["playing → menu 58.000 s"]);
    await screen.press("n");
    await screen.shows(CHOSEN, "change playing → menu 60.000 s its time was up");

    await screen.press("ArrowLeft");
    await screen.lights(["playing"]);
    await screen.shows("#place", "3 of 4 entries");
    await screen.press("h", "Home");
    await screen.shows("#stacks", "The machine is not running.");
    await screen.press("ArrowDown", "ArrowDown");
    await screen.shows("#place", "3 of 4 entries");
    await screen.press("l");
    await screen.shows("#place", "4 entries");

    await screen.press("e", ..."start", "Enter", "Escape", "g", "Space");
    await screen.shows("#guards", "last_life true");
    await screen.press("2");
    await screen.lights(["game_over"]);
    await screen.press("s");
    await screen.lights(["menu"]);
    await screen.shows("#clock, #guards, #place", ["last_life true", "0.000 s", "2 entries"]);

    await screen.press("?");
    await screen.shows("#keys", /N Go to the next timer/);
    await screen.press("Escape");
    await screen.shows("#keys", []);
});

test("Tab reaches every control, and each shows its focus", async (t) => {
    const screen = await openView(t, [chartFile(GAME)]);
    await screen.lights(["menu"]);
    await screen.shows(".play-path", ["Play the path"]);
    const controls = screen.page
        .locator("button, input, select, [tabindex]")
        .filter({ visible: true });
    for (const control of await controls.all()) {
        await screen.press("Tab");
        const isMarked = (element) =>
            element.matches(":focus-visible") &&
            globalThis.getComputedStyle(element).outlineStyle === "solid";
        assert.ok(await control.evaluate(isMarked), await control.evaluate((e) => e.outerHTML));
    }
    assert.ok((await controls.count()) > 20);
});

test("the diagram zooms, pans and fits, and the colours swap", async (t) => {
    const screen = await openView(t, [chartFile(GAME)]);
    const box = () => screen.page.locator("#diagram svg").boundingBox();
    await screen.lights(["menu"]);
    const fitted = await box();
    await screen.press("+");
    const zoomed = await box();
    assert.ok(zoomed.width > fitted.width * 1.2);
    await screen.press("d", "ArrowRight");
    assert.equal(Math.round((await box()).x - zoomed.x), -60);
    await screen.page.locator("#diagram").hover();
    await screen.page.mouse.wheel(0, -200);
    await eventually(async () => (await box()).width > zoomed.width, true);
    await screen.press("f");
    assert.deepEqual(await box(), fitted);

    const background = () =>
        screen.page.locator("body").evaluate((e) => globalThis.getComputedStyle(e).backgroundColor);
    assert.equal(await background(), "rgb(255, 255, 255)");
    await screen.page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), "rgb(255, 255, 255)");
    await screen.press("c");
    assert.equal(await background(), "rgb(255, 255, 255)");
});

test("in real time, timers come due by themselves", async (t) => {
    const file = chartFile(GAME.replace("60s", "300ms"));
    const screen = await openView(t, ["--initial", "playing", file]);
    await screen.lights(["playing"]);
    await screen.press("r");
    await screen.shows(CHOSEN, "change playing → menu 0.300 s its time was up");
});

test("a finding's path plays, whatever the guards were set to", async (t) => {
    const chart = GAME.replace(
        '<transition event="start"',
        '<transition cond="!ill" event="start"',
    );
    const screen = await openView(t, ["--home", "menu", "--guard", "ill", chartFile(chart)]);
    await screen.shows("#guards", "ill true last_life false");
    const finding = screen.page.locator("#findings > li", { has: screen.page.locator(".error") });
    await eventually(
        () => finding.locator(".path li").allInnerTexts(),
        ["start", "set last_life", "hit"],
    );
    await finding.getByRole("button").click();
    await screen.lights(["game_over"]);
    await screen.shows("#place", "4 entries");
    await screen.shows("#guards", "ill false last_life true");
});

test("a chart that hpsm would not run is simulated, and that part is marked", async (t) => {
    const file = chartFile(`
<state id="idle"><transition event="go" cond="count &gt; 3" target="busy"/></state>
<state id="busy"><invoke src="other.scxml"/></state>`);
    const screen = await openView(t, [file]);
    await screen.shows("#problems", /line 3 hpsm would not run this/);
    await screen.press("g", "Enter", "1");
    await screen.lights(["busy"]);
    assert.equal(await screen.page.locator("#diagram .state.warning").count(), 1);
});

test("--subtree and --levels draw less, and a folded state is lit for its children", async (t) => {
    const file = chartFile(`
<state id="game"><state id="level"><state id="deep"/></state></state><state id="other"/>`);
    const screen = await openView(t, ["--subtree", "game", "--levels", "1", file]);
    await screen.lights(["game", "level"]);
    assert.doesNotMatch(await screen.page.locator("#diagram").textContent(), /deep|other/);
    await screen.shows("#stacks li .name", ["game", "level", "deep"]);
});

test("the page works while Graphviz is slow, and says when it gives up", async (t) => {
    const gate = fresh("gate");
    const env = withDot(`until [ -e '${gate}' ]; do sleep 0.1; done; kill -ALRM $$`);
    const screen = await openView(t, [chartFile(GAME)], { env });
    await screen.shows("#diagram-note", /Laying out/);
    await screen.press("1");
    await screen.shows("#stacks li .name", ["playing"]);
    fs.writeFileSync(gate, "");
    await screen.shows("#diagram-note", /did not finish in 60 s: draw less, with --levels/);
});

test("a lost server is shown, and the page carries on with the next", async (t) => {
    const view = await startView(t, [chartFile(GAME)]);
    const screen = await open(t, view.url);
    await screen.lights(["menu"]);
    await view.stop();
    await screen.shows("#notices", /hpsm view does not answer/);
    await startView(t, ["--port", view.port, chartFile('<state id="other"/>')]);
    await screen.lights(["other"]);
    await screen.shows("#notices", []);
});

test("only one tab at a time runs the clock", async (t) => {
    const { page, view } = await openView(t, [chartFile(GAME)]);
    const other = await page.context().newPage();
    await other.goto(view.url);
    const isRunning = (tab) => tab.locator("#run").getAttribute("aria-pressed");
    const bothTabs = () => Promise.all([page, other].map(isRunning));
    await page.locator("#run").click();
    await eventually(bothTabs, ["true", "false"]);
    await other.locator("#run").click();
    await eventually(bothTabs, ["false", "true"]);
});
