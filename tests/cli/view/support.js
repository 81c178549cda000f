// For every test of hpsm view: files to show, and the command to show them.
const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: pause } = require("node:timers/promises");

const HPSM = path.join(process.env.HPSM_BUILD, "lib/cli/hpsm");
const TRACED = path.join(process.env.HPSM_BUILD, "tests/cli/traced");

// How long to wait for what should come at once. Only a failing test takes this long.
const PATIENCE = 90_000;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hpsm-view-test-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** A path in a new folder. */
function fresh(name) {
    return path.join(fs.mkdtempSync(`${scratch}/`), name);
}

/** The text of a chart. `states` begins on its line 2. */
function scxml(states) {
    const spaces = 'xmlns="http://www.w3.org/2005/07/scxml" xmlns:hpsm="urn:hpsm:1"';
    return `<scxml ${spaces} version="1.0">\n${states.trim()}\n</scxml>\n`;
}

function chartFile(states) {
    const file = fresh("game.scxml");
    fs.writeFileSync(file, scxml(states));
    return file;
}

const GAME = `
<state id="menu"><transition event="start" target="playing"/></state>
<state id="playing">
  <onentry><log label="welcome"/></onentry>
  <transition event="pause" target="paused" hpsm:op="push"/>
  <transition event="hit" cond="last_life" target="game_over"/>
  <transition hpsm:after="60s" target="menu"/>
</state>
<state id="paused" hpsm:defer="hit"><transition event="back" hpsm:op="pop"/></state>
<state id="game_over"/>`;

/** The trace that traced.c writes for these orders. */
function traceFile(orders, ...names) {
    const file = fresh("game.trace");
    const output = fs.openSync(file, "w");
    const { status } = spawnSync(TRACED, names, { input: orders, stdio: ["pipe", output] });
    fs.closeSync(output);
    assert.equal(status, 0);
    return file;
}

/** An environment in which this shell script is Graphviz. */
function withDot(script) {
    const dot = fresh("dot");
    fs.writeFileSync(dot, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return { ...process.env, PATH: `${path.dirname(dot)}:${process.env.PATH}` };
}

/** Waits until `read` gives what is expected: an equal value, or text that a RegExp matches. */
async function eventually(read, expected) {
    for (const end = Date.now() + PATIENCE; ; await pause(50)) {
        try {
            const actual = await read();
            if (expected instanceof RegExp) return assert.match(actual, expected);
            return assert.deepEqual(actual, expected);
        } catch (error) {
            if (Date.now() > end) throw error;
        }
    }
}

/** Runs `hpsm view` to its end. */
function runView(args, options) {
    return spawnSync(HPSM, ["view", ...args], { encoding: "utf8", timeout: PATIENCE, ...options });
}

/** Starts `hpsm view`. When the test ends, it must end cleanly on Ctrl-C. */
async function startView(t, args, { stdin = "ignore", env } = {}) {
    const child = spawn(HPSM, ["view", ...args], { stdio: [stdin, "pipe", "pipe"], env });
    const exit = once(child, "exit");
    const view = { stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (view.stdout += text));
    child.stderr.on("data", (text) => (view.stderr += text));
    view.stop = async () => {
        child.kill("SIGINT");
        assert.deepEqual(await exit, [0, null], view.stderr);
    };
    t.after(view.stop);
    await eventually(() => view.stdout.includes("\n") || child.exitCode !== null, true);
    assert.match(view.stdout, /^http:\/\/127\.0\.0\.1:\d+\/\n$/, view.stderr);
    view.url = view.stdout.trim();
    view.port = new URL(view.url).port;
    return view;
}

module.exports = {
    GAME,
    PATIENCE,
    TRACED,
    chartFile,
    eventually,
    fresh,
    runView,
    scxml,
    startView,
    traceFile,
    withDot,
};
