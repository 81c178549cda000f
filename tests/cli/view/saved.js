// hpsm view --output, and names that try to be more than text.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { open, openView } = require("./pages.js");
const { GAME, chartFile, eventually, fresh, runView, traceFile } = require("./support.js");

/** Opens the page with its input gone. */
async function openSaved(t, input) {
    const file = fresh("page.html");
    const { status, stderr } = runView(["--output", file, input]);
    assert.equal(status, 0, stderr);
    fs.rmSync(input);
    return Object.assign(await open(t, pathToFileURL(file).href), { stderr, file });
}

test("a saved chart has its diagram, problems and playable findings", async (t) => {
    const screen = await openSaved(t, chartFile(GAME.replace("<log", "<script/><log")));
    await screen.lights(["menu"]);
    await screen.shows("#problems", /line 4 hpsm would not run this/);
    await screen.shows("#controls", []);

    // The test keeps the page's clock, so that it sees each move of the path.
    const { clock } = screen.page;
    await clock.install({ time: 0 });
    await clock.pauseAt(3_600_000);
    await screen.page.getByRole("button", { name: "Play the path" }).press("Enter");
    await screen.shows("#place", "1 of 4 entries");
    for (const state of ["menu", "playing", "game_over"]) {
        await clock.runFor(800);
        await screen.lights([state]);
    }
});

test("nothing is cut off in a narrow window", async (t) => {
    for (const show of [() => openView(t, [chartFile(GAME)]), () => openSaved(t, traceFile(""))]) {
        const { page } = await show();
        await page.locator("#diagram svg").waitFor();
        for (const width of [400, 700]) {
            await page.setViewportSize({ width, height: 700 });
            const tooWide = await page
                .locator("html, header, main, .side, .panel")
                .evaluateAll((all) =>
                    all
                        .filter((part) => part.scrollWidth > part.clientWidth + 1)
                        .map((part) => part.id || part.className || part.tagName),
                );
            assert.deepEqual(tooWide, [], `at ${width} px`);
        }
    }
});

test("a saved trace can be stepped through", async (t) => {
    const screen = await openSaved(t, traceFile("o+ccl"));
    assert.equal(screen.stderr, "");
    await screen.shows("#reason .headline", /^refused close/);
    await screen.press("ArrowLeft", "ArrowLeft");
    await screen.lights(["ajar"]);
    await screen.shows("#waits li", ["ajar → shut 5.000 s"]);
    await screen.press("m", "End");
    await screen.lights(["on"]);
    await screen.press("/", "D", "Enter");
    await screen.shows("#machines .name", ["door"]);
    await screen.lights(["shut"]);
});

test("a huge trace is cut to its newest part, and both page and command say so", async (t) => {
    const screen = await openSaved(t, traceFile("oLLLl"));
    assert.match(screen.stderr, /warning: .* holds the newest \d+ of its 300\d\d entries/);
    assert.ok(fs.statSync(screen.file).size < 5 << 20);
    await screen.shows("#notices", /holds the newest \d+ of its 300\d\d entries/);
    await screen.shows("#entries .label", ["begin", "start", "change"]);
    await screen.press("m", "End");
    await screen.lights(["on"]);
    await screen.press("b");
    await screen.shows("#place", /^2\d,\d\d\d of 30,0\d\d entries/);
});

const MARKUP = `</script><!--<img/src=x/onerror=alert(1)>"'&amp;\\N</text><script>alert(2)</script>`;

async function assertOnlyText(screen) {
    const drawn = () => screen.page.locator("#diagram .state.active").textContent();
    await eventually(async () => (await drawn()).includes(MARKUP.slice(0, 30)), true);
    await screen.shows("#stacks li .name", [MARKUP]);
    assert.equal(await screen.page.locator("img, a, script:not([nonce], #saved)").count(), 0);
}

test("names stay text in a trace, served or saved", async (t) => {
    const file = traceFile("oc", MARKUP);
    for (const show of [() => openView(t, [file]), () => openSaved(t, file)]) {
        const screen = await show();
        await assertOnlyText(screen);
        await screen.shows("#machines .name", [MARKUP, "lamp"]);
        assert.ok((await screen.texts("#entries .why")).includes(`on ${MARKUP}`));
    }
});

test("names stay text in a chart, and can still be used", async (t) => {
    const name = MARKUP.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
    const screen = await openView(t, [
        chartFile(`
<state id="__proto__"><transition event="${name}" cond="${name}" target="${name}"/></state>
<state id="${name}"><onentry><log label="${name}"/></onentry></state>`),
    ]);
    await screen.shows("#events .name, #guards .name", [MARKUP, MARKUP]);
    await screen.press("g", "Enter", "1");
    await assertOnlyText(screen);
    await screen.shows("#log", `log: ${MARKUP}`);
});

test("the page's policy stops a script that is not its own", async (t) => {
    const screen = await openSaved(t, traceFile(""));
    await screen.page.locator("body").evaluate((body) => {
        body.insertAdjacentHTML("beforeend", '<button id="added" onclick="this.remove()">');
        body.lastChild.click();
    });
    await eventually(() => screen.faults.join(), /Content Security Policy/);
    screen.faults.length = 0;
    assert.equal(await screen.page.locator("#added").count(), 1);
});
