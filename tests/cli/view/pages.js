// For the tests in a browser: opening a page, and reading it as a user would.
const assert = require("node:assert/strict");
const { after } = require("node:test");
const { chromium } = require("playwright-core");
const { PATIENCE, eventually, startView } = require("./support.js");

let launched;
after(async () => (await launched)?.close());

// Playwright's own flags keep Chromium from calling home.
function browser() {
    launched ??= chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--disable-gpu", "--disable-quic"],
        timeout: PATIENCE,
    });
    return launched;
}

class Screen {
    constructor(page) {
        this.page = page;
    }

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** The words in each of the visible elements that match. */
    async texts(selector) {
        const texts = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
        return texts.map((text) => text.replace(/\s+/g, " ").trim());
    }

    /** Waits for those words: a list of them, or all of them as a string or a RegExp. */
    shows(selector, expected) {
        const read = async () => {
            const texts = await this.texts(selector);
            return Array.isArray(expected) ? texts : texts.join(" ");
        };
        return eventually(read, expected);
    }

    /** Waits for the diagram to have this mark on just the arrow with this label. */
    marks(mark, label) {
        const texts = this.page.locator(`#diagram .transition.${mark} text`);
        return eventually(async () => (await texts.allTextContents()).join("").trim(), label);
    }

    /** Waits for the diagram to have just these states lit. */
    lights(active, suspended = []) {
        const names = (mark) =>
            this.page.locator(`#diagram .state.${mark} > text:first-of-type`).allTextContents();
        const read = async () => [
            (await names("active")).sort(),
            (await names("suspended")).sort(),
        ];
        return eventually(read, [active, suspended]);
    }
}

/** Opens a page, which must report no error, open no dialog and ask nothing of anyone else. */
async function open(t, url, options) {
    const context = await (await browser()).newContext(options);
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => {
        const isOfServer = message.text().startsWith("Failed to load resource");
        if (message.type() === "error" && !isOfServer) faults.push(message.text());
    });
    context.on("request", (request) => {
        if (!request.url().startsWith(url)) faults.push(`a request for ${request.url()}`);
    });
    t.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return Object.assign(new Screen(page), { faults });
}

/** Starts `hpsm view`, and opens its page. */
async function openView(t, args, options) {
    const view = await startView(t, args, options);
    return Object.assign(await open(t, view.url), { view });
}

module.exports = { open, openView };
