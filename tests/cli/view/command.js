const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const support = require("./support.js");

const { GAME, chartFile, eventually, fresh, runView, scxml, startView, traceFile, withDot } =
    support;

/** Gives the answer, or for a connection that was cut, a status of 0. */
function ask(view, address, { method = "GET", headers, body } = {}) {
    return new Promise((resolve) => {
        const options = { host: "127.0.0.1", port: view.port, path: address, method, headers };
        const request = http.request({ ...options, agent: false }, async (response) => {
            const text = Buffer.concat(await response.toArray()).toString();
            resolve({ status: response.statusCode, headers: response.headers, text });
        });
        request.on("error", () => resolve({ status: 0 }));
        request.end(body);
    });
}

async function json(view, address) {
    return JSON.parse((await ask(view, address)).text);
}

async function activeState(view) {
    return (await json(view, "/state?machine=0")).activations[0].name;
}

function assertFails(args, status, message, options) {
    const result = runView(args, options);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr, /Sanitizer/); // Whose status is 1 as well.
    assert.deepEqual([result.status, result.stdout], [status, ""]);
}

test("another Host or Origin is refused, and changes nothing", async (t) => {
    const view = await startView(t, [chartFile(GAME)]);
    const post = (headers) => ask(view, "/script", { method: "POST", headers, body: "start" });
    const ours = `127.0.0.1:${view.port}`;
    for (const headers of [
        { Host: `example.test:${view.port}` },
        { Host: `127.0.0.1.example.test:${view.port}` },
        { Host: "127.0.0.1" },
        { Host: `${ours}0` },
        { Origin: "null" },
        { Origin: "http://example.test" },
        { Origin: "http://127.0.0.1:1" },
        { Origin: `http://${ours}.example.test` },
        { Origin: `https://${ours}` },
    ]) {
        const answers = [await ask(view, "/", { headers }), await post(headers)];
        assert.deepEqual(
            answers.map(({ status }) => status),
            [403, 403],
            JSON.stringify(headers),
        );
    }
    const embedded = { headers: { "Sec-Fetch-Site": "cross-site" } };
    assert.equal((await ask(view, "/drawing?chart=0", embedded)).status, 403);
    assert.equal(await activeState(view), "menu");
    assert.equal(
        (await ask(view, "/", { headers: { Host: `localhost:${view.port}` } })).status,
        200,
    );
    assert.equal((await post({ Origin: `http://${ours}` })).status, 200);
    assert.equal(await activeState(view), "playing");
});

test("it listens on 127.0.0.1 alone", async (t) => {
    if (!fs.existsSync("/proc/net/tcp")) return t.skip("there is no /proc/net/tcp");
    const view = await startView(t, [chartFile(GAME)]);
    const port = Number(view.port).toString(16).toUpperCase().padStart(4, "0");
    const listening = new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g");
    assert.match(
        String(fs.readFileSync("/proc/net/tcp", "utf8").match(listening)),
        /^(0100007F|7F000001)$/,
    );
});

test("only a POST of a bounded size changes anything, and no file is served", async (t) => {
    const file = chartFile(GAME);
    const view = await startView(t, [file]);
    const status = async (...request) => (await ask(view, ...request)).status;
    assert.equal(await status("/restart"), 405);
    assert.equal(await status("/script", { method: "PUT", body: "start" }), 405);
    assert.equal(
        await status("/script", { method: "POST", headers: { "Content-Length": 70000 } }),
        413,
    );
    const headers = { "Transfer-Encoding": "chunked" };
    assert.equal(
        await status("/script", { method: "POST", headers, body: "start\n".repeat(20000) }),
        0,
    );
    for (const address of [file, "/game.scxml", "/../game.scxml", "/main.js"])
        assert.equal(await status(address), 404, address);
    assert.equal((await json(view, "/overview")).machines, 1);
    assert.equal(await activeState(view), "menu");
    assert.equal(
        (await ask(view, "/")).headers["content-security-policy"],
        "frame-ancestors 'none'",
    );
});

test("numbers out of range and bad lines do no harm", async (t) => {
    const view = await startView(t, [chartFile(GAME)]);
    for (const number of ["7", "-1", "x", "", "99999999999999999999999"])
        for (const address of [
            "/state?machine=",
            "/entries?first=0&machine=",
            "/drawing?chart=",
            "/outline?chart=",
        ])
            assert.equal((await ask(view, address + number)).status, 404, address + number);
    assert.deepEqual(await json(view, "/entries?machine=0"), []);
    assert.deepEqual(await json(view, "/machines"), []);
    assert.equal((await ask(view, "/play?finding=9", { method: "POST" })).status, 404);
    await ask(view, "/script", { method: "POST", body: "+soon\nset nothing\n\0\nstart" });
    assert.match((await json(view, "/simulation")).log.join(), /milliseconds.*no guard named.*NUL/);
    assert.equal(await activeState(view), "playing");
});

test("a long search holds up neither the simulator nor Ctrl-C", async (t) => {
    const light = (_, i) => `<state id="light${i}">
<state id="off${i}"><transition event="flip${i}" target="on${i}"/></state>
<state id="on${i}"><transition event="flip${i}" target="off${i}"/></state></state>`;
    const file = chartFile(
        `<parallel id="all">${Array.from({ length: 40 }, light).join("")}</parallel>`,
    );
    const view = await startView(t, ["--max-configurations", "10000000", file]);
    await ask(view, "/script", { method: "POST", body: "flip0" });
    assert.equal((await json(view, "/state?machine=0")).activations[2].name, "on0");
    assert.equal((await json(view, "/simulation")).findings, undefined);
});

test("Graphviz does not outlive a command that is killed", async (t) => {
    if (process.platform !== "linux") return t.skip("only Linux can promise that");
    const note = fresh("pid");
    // This one ignores the alarm that would end it anyway, and outlasts the test's patience.
    const env = withDot(`trap '' ALRM; echo $$ >${note}; kill -KILL $PPID; exec sleep 120`);
    const { signal } = runView(["--output", fresh("page.html"), traceFile("")], { env });
    assert.equal(signal, "SIGKILL");
    const stat = `/proc/${fs.readFileSync(note, "utf8").trim()}/stat`;
    const isGone = () => !fs.existsSync(stat) || fs.readFileSync(stat, "utf8").includes(") Z");
    await eventually(isGone, true);
});

test("a step of time passes each timer, but gives up on very many", async (t) => {
    const file = chartFile(`
<state id="slow"><transition hpsm:after="100ms"/><transition hpsm:after="2s" target="fast"/></state>
<state id="fast"><transition hpsm:after="0.001ms"/></state>`);
    const view = await startView(t, [file]);
    await ask(view, "/script", { method: "POST", body: "+1050" });
    const [{ entries, time }] = await json(view, "/machines?first=0");
    const [{ times }] = await json(view, "/entries?machine=0&first=2");
    assert.deepEqual([entries, times, time], [3, 10, 1.05]);
    await ask(view, "/script", { method: "POST", body: "+60000" });
    assert.match((await json(view, "/simulation")).log.join(), /time stopped short/);
    assert.equal(await activeState(view), "fast");
});

test("a path is played to its end, unless very many timers fire on the way", async (t) => {
    for (const [tick, state, caveat] of [
        ["1s", "stuck", /^undefined$/],
        ["1ms", "waiting", /^Too many timers/], // The search can replay this one,
        ["0.001ms", "waiting", /^Too many timers/], // but not this one.
    ]) {
        const file = chartFile(`
<state id="waiting">
  <transition hpsm:after="${tick}"/><transition hpsm:after="60.0005s" target="stuck"/>
</state>
<state id="stuck"/>`);
        const view = await startView(t, [file]);
        const finding = async () => (await json(view, "/simulation")).findings?.list[0];
        await eventually(async () => (await finding())?.message, /stuck/);
        await ask(view, "/play?finding=0", { method: "POST" });
        assert.equal((await json(view, "/state?machine=1")).activations[0].name, state);
        assert.match(String((await finding()).caveat), caveat);
    }
});

test("an event that the chart does not name is told apart from those that it does", async (t) => {
    const view = await startView(t, [chartFile(GAME)]);
    await ask(view, "/script", { method: "POST", body: "strat\nback.now\nback" });
    assert.deepEqual((await json(view, "/simulation")).log, [
        'note: the chart does not name "strat", so it counts as (other event)',
        'note: the chart does not name "back.now", so it counts as back',
    ]);
});

test("of very many events, those of the active state are always listed", async (t) => {
    const state = (_, i) => `<state id="s${i}"><transition event="e${i}" target="s0"/></state>`;
    const file = chartFile(Array.from({ length: 600 }, state).join(""));
    const view = await startView(t, ["--initial", "s599", file]);
    const { events } = await json(view, "/simulation");
    assert.deepEqual(
        [events.length, events[500].name, events[500].outcome],
        [501, "e599", "taken"],
    );
});

test("a port in use is an error that names it", async (t) => {
    const file = chartFile(GAME);
    const { port } = await startView(t, [file]);
    assertFails(["--port", port, file], 1, new RegExp(`127.0.0.1:${port}: .*another --port`));
});

test("mistakes on the command line are named", () => {
    const chart = chartFile(GAME);
    const notes = fresh("notes.txt");
    fs.writeFileSync(notes, "buy milk\n");
    assertFails([fresh("missing.scxml")], 1, /missing.scxml: error: .*No such file/);
    assertFails([path.dirname(chart)], 1, /error: /);
    assertFails([notes], 1, /notes.txt:1: error: .*trace/);
    for (const option of ["--initial", "--home", "--subtree", "--guard"])
        assertFails([option, "nosuch", chart], 2, /error: .*"nosuch"/);
    assertFails(["--home", "shut", traceFile("")], 2, /--home is for a chart/);
    assertFails(["--output", fresh("page.html"), "--port", "8000", chart], 2, /leave out --port/);
    const trace = traceFile("");
    for (const file of [chart, trace])
        assertFails(["--output", file, file], 2, /would overwrite the input /);
    assertFails(["--output", trace, "-"], 2, /would overwrite the trace on standard input/, {
        stdio: [fs.openSync(trace)],
    });
});

test("without Graphviz the server says what to install, and still simulates", async (t) => {
    const file = chartFile(GAME);
    // libtool's wrapper around the command needs a few tools of its own.
    const tools = path.dirname(fresh("tools"));
    for (const tool of ["sed", "ls", "expr"]) {
        const folder = process.env.PATH.split(":").find((each) => fs.existsSync(`${each}/${tool}`));
        fs.symlinkSync(`${folder}/${tool}`, `${tools}/${tool}`);
    }
    const view = await startView(t, [file], { env: { ...process.env, PATH: tools } });
    await eventually(async () => (await json(view, "/drawing?chart=0")).error, /install Graphviz/);
    assert.equal(await activeState(view), "menu");
});

test("a page is written whole or not at all", () => {
    const page = fresh("page.html");
    fs.writeFileSync(page, "before");
    assertFails(["--output", page, chartFile("<state id='a'>")], 1, /game.scxml:3: error: /);
    const env = withDot("echo 'no layout today' >&2; exit 1");
    assertFails(["--output", page, chartFile(GAME)], 1, /error: .*no layout today/, { env });
    assertFails(["--output", page, "-"], 1, /<stdin>.*error: /, { input: "" });
    assertFails(["--output", `${page}/page.html`, chartFile(GAME)], 1, /cannot write the page/);
    assert.equal(fs.readFileSync(page, "utf8"), "before");
    assert.deepEqual(fs.readdirSync(path.dirname(page)), ["page.html"]);
});

/** The data in the page that is saved of a file. */
function savedData(file, options) {
    const page = fresh("page.html");
    const { status, stderr } = runView(["--output", page, ...file], options);
    assert.equal(status, 0, stderr);
    const data = /<script id="saved".*?>(.*)<\/script>/.exec(fs.readFileSync(page, "utf8"))[1];
    return { ...JSON.parse(data), stderr };
}

test("a page of a cut trace, from a pipe, says where that stops", () => {
    const saved = savedData(["-"], { input: fs.readFileSync(traceFile("oc")).subarray(0, -9) });
    assert.match(saved.stderr, new RegExp(`<stdin>:${saved.overview.problem.line}: warning: `));
    assert.equal(saved.machines[0].newestFirst[0].entry.to, "shut");
});

test("- is standard input and output, even beside a file of that name", () => {
    const namesake = fresh("-");
    fs.writeFileSync(namesake, "before");
    const options = { cwd: path.dirname(namesake), input: fs.readFileSync(traceFile("")) };
    const { status, stdout } = runView(["--output", "-", "-"], options);
    assert.match(stdout, /^<!doctype html>.*"name":"door".*<\/html>\n$/s);
    assert.deepEqual([status, fs.readFileSync(namesake, "utf8")], [0, "before"]);
});

test("a chart is known by its content, whatever its name and encoding", () => {
    for (const encoding of ["utf8", "utf16le"]) {
        const file = fresh("chart");
        fs.writeFileSync(file, `\ufeff\r\n${scxml(GAME)}`, encoding);
        assert.match(savedData([file]).drawings[0].svg, />playing</);
    }
});

test("real charts are all shown", (t) => {
    const folder = path.join(process.env.HPSM_SOURCE, "../shared/charts");
    if (!fs.existsSync(folder)) return t.skip("there is no ../shared/charts");
    const names = fs.readdirSync(folder).filter((name) => name.endsWith(".scxml"));
    assert.ok(names.length > 0);
    for (const name of names) {
        const saved = savedData(["--max-configurations", "200", path.join(folder, name)]);
        assert.match(saved.drawings[0].svg, /id="state&#45;0"/, name);
        assert.ok(saved.simulation.problems.length > 0, name);
    }
});
