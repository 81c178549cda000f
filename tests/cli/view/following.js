// hpsm view CHART, while the file is edited.
const fs = require("node:fs");
const { test } = require("node:test");
const { openView } = require("./pages.js");
const { GAME, chartFile, fresh, scxml } = require("./support.js");

test("the machine carries on through saves, in place and by rename", async (t) => {
    const file = chartFile(GAME);
    const screen = await openView(t, ["--guard", "last_life", file]);
    await screen.lights(["menu"]);
    await screen.press("1", "t");
    await screen.shows("#waits li", ["playing → menu 59.000 s"]);

    fs.writeFileSync(file, scxml(GAME.replace("60s", "20s")));
    await screen.shows("#waits li", ["playing → menu 19.000 s"]);
    await screen.shows("#reason .headline", /^reload playing/);

    fs.writeFileSync(`${file}~`, scxml(GAME.replaceAll("game_over", "lost")));
    fs.renameSync(`${file}~`, file);
    await screen.shows("#findings", /lost/);
    await screen.press("2");
    await screen.lights(["lost"]);

    // An earlier entry is shown in the chart of its time.
    await screen.press("b", "ArrowRight", "ArrowRight");
    await screen.lights(["playing"]);
    await screen.shows("#waits li", ["playing → menu 60.000 s"]);
});

test("a broken file is shown with its line, and the old chart runs on", async (t) => {
    const file = chartFile(GAME);
    const screen = await openView(t, [file]);
    await screen.lights(["menu"]);
    fs.writeFileSync(file, scxml(GAME.replace('target="paused"', 'target="pased"')));
    await screen.shows("#notices", /last good version runs on\. Line 5: .*pased/);
    await screen.press("1");
    await screen.lights(["playing"]);

    fs.writeFileSync(file, scxml(GAME).slice(0, 120));
    await screen.shows("#notices", /Line 2: /);
    fs.rmSync(file);
    await screen.shows("#notices", /cannot read the file/);
    fs.writeFileSync(file, scxml(GAME.replaceAll("playing", "level")));
    await screen.lights(["menu"]);
    await screen.shows("#notices", []);
});

test("a file that has never loaded starts once it does", async (t) => {
    const file = fresh("new.scxml");
    fs.writeFileSync(file, "");
    const screen = await openView(t, [file]);
    await screen.shows("#diagram-note", /There is no chart yet/);
    fs.writeFileSync(file, scxml(GAME));
    await screen.lights(["menu"]);
});

test("a machine that cannot move to the new chart starts again, and says why", async (t) => {
    const file = chartFile(GAME);
    const screen = await openView(t, [file]);
    await screen.lights(["menu"]);
    await screen.press("1");
    await screen.lights(["playing"]);
    fs.writeFileSync(file, scxml(GAME).replace("version=", 'hpsm:max-deferred="60000" version='));
    await screen.shows("#notices", /started again.*bytes/);
    await screen.lights(["menu"]);
});
