// hpsm view TRACE
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { openView } = require("./pages.js");
const { TRACED, eventually, fresh, traceFile } = require("./support.js");

function startProgram(t, output) {
    const program = spawn(TRACED, [], { stdio: ["pipe", output, "inherit"] });
    t.after(() => program.stdin.end());
    return program;
}

test("a file is followed as it grows, and again when the program is run again", async (t) => {
    const file = fresh("game.trace");
    const output = fs.openSync(file, "w");
    t.after(() => fs.closeSync(output));
    const screen = await openView(t, [file]);
    await screen.shows("#diagram-note", /Waiting for the program/);

    const program = startProgram(t, output);
    await screen.shows("#machines .name", ["door", "lamp"]);
    program.stdin.write("o++");
    await screen.lights(["ajar"]);
    await screen.shows("#waits li", ["ajar → shut 3.000 s"]);

    // An entry that has been stepped back to stays on show. The list may be a moment behind.
    await screen.shows("#place", "3 entries");
    await screen.press("ArrowLeft");
    await screen.lights(["shut"]);
    program.stdin.write("ccol");
    await screen.shows("#place", "2 of 6 entries");
    await screen.shows("#entries .label", [
        "begin",
        "start",
        "change",
        "change",
        "refused",
        "change",
    ]);
    await screen.press("m", "ArrowDown");
    await screen.lights(["on"]);
    program.stdin.end();
    await screen.shows("#standing", "the trace has ended");

    fs.copyFileSync(traceFile("", "gate"), file);
    await screen.shows("#machines .name", ["gate", "lamp"]);
    await screen.lights(["gate"]);
});

test("a pipe is followed", async (t) => {
    const program = startProgram(t, "pipe");
    const screen = await openView(t, ["-"], { stdin: program.stdout });
    await screen.lights(["shut"]);
    await screen.shows("#standing", "following the trace");
    program.stdin.write("o");
    await screen.lights(["ajar"]);
    program.stdin.end("c");
    await screen.lights(["shut"]);
    await screen.shows("#standing", "the trace has ended");
});

test("a damaged trace shows what it can, and says where it stops", async (t) => {
    const file = traceFile("oc");
    const lines = fs.readFileSync(file, "utf8").split("\n");
    const closing = lines.findIndex((line, i) => i > 5 && /"event":"close"/.test(line));
    fs.writeFileSync(
        file,
        [...lines.slice(0, closing), '{"kind', ...lines.slice(closing)].join("\n"),
    );
    const screen = await openView(t, [file]);
    await screen.lights(["ajar"]);
    await screen.shows("#notices", new RegExp(`^The trace stops at line ${closing + 1}: \\w`));
    await eventually(() => screen.view.stderr, new RegExp(`game.trace:${closing + 1}: warning: `));
});

test("long lists reach both ends and the middle with only a few rows", async (t) => {
    const screen = await openView(t, [traceFile("LLLLLLLLLLlmm")]);
    const chosen = async () => {
        const row = screen.page.locator("#entries [aria-selected=true]");
        const [box, list] = [
            await row.boundingBox(),
            await screen.page.locator("#entries").boundingBox(),
        ];
        assert.ok(box.y >= list.y - 1 && box.y + box.height <= list.y + list.height + 1);
        return Number(await row.getAttribute("aria-posinset"));
    };
    await screen.shows("#machine-count", "202");
    await screen.press("m", "ArrowDown");
    await screen.lights(["on"]);
    const count = await chosen();
    assert.ok(count > 100_000);
    await screen.press("h", "ArrowUp");
    await eventually(chosen, count - 1);
    await screen.lights(["off"]);
    await screen.press("Home");
    await eventually(chosen, 1);

    const rows = screen.page.locator("#entries .row");
    await screen.page
        .locator("#entries")
        .evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
    const middle = async () => (await rows.first().getAttribute("aria-posinset")) / count;
    await eventually(async () => Math.round((await middle()) * 100), 50);
    assert.ok((await rows.count()) < 40);
    await screen.press("m", "End");
    await screen.shows("#machines [aria-selected=true]", /^lamp ended/);

    await screen.press("/", "O", "o", "Enter");
    await screen.shows("#machines .name", ["door"]);
    await screen.shows("#machine-count", "1 of 202");
    await screen.lights(["shut"]);
    await screen.page.locator("#machine-name").fill("amp");
    await screen.shows("#machine-count", "201 of 202");
    await screen.press("Enter");
    await screen.shows("#place", /^100,\d+ entries/);
    await screen.press("ArrowDown");
    await screen.shows("#place", /^\d entries/);
    await screen.press("/", "Escape");
    await screen.shows("#machine-count", "202");
    await screen.shows("#machines [aria-selected=true][aria-posinset='3']", /^lamp/);
});
