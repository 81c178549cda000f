// A list box of any length. Only the rows in sight exist, and only they are fetched.
/* global make, fill */
/* exported LongList */

const ROW_HEIGHT = 44; // As in page.css.

// Browsers limit an element's height. Past this, each pixel of scrolling stands for several.
const MOST_SCROLLING = 4_000_000;

/** @template Item */
class LongList {
    #box;
    #canvas = make("div", "rows");
    #onChoose;
    #onScroll;
    /** Pixels of the whole list that lie above what is in sight. */
    #top = 0;
    /** The scrollTop that stands for #top, by which a user's scrolling is told from our own. */
    #scrollTop = 0;
    #count = 0;
    #chosen = -1;
    /** @type {Map<number, HTMLElement>} */
    #rows = new Map();

    /**
     * @param {HTMLElement} box
     * @param {(row: number) => void} onChoose
     * @param {() => void} onScroll Asks for a call of show().
     */
    constructor(box, onChoose, onScroll) {
        this.#box = box;
        this.#onChoose = onChoose;
        this.#onScroll = onScroll;
        box.append(this.#canvas);
        box.addEventListener("scroll", () => this.#followScrolling());
        box.addEventListener("keydown", (event) => this.#takeKey(event));
        new ResizeObserver(onScroll).observe(box);
    }

    get #furthest() {
        return Math.max(0, this.#count * ROW_HEIGHT - this.#box.clientHeight);
    }

    get #scale() {
        return Math.max(1, this.#furthest / MOST_SCROLLING);
    }

    /** Whether the last row is in sight. */
    get isAtEnd() {
        return this.#top > this.#furthest - ROW_HEIGHT;
    }

    #followScrolling() {
        if (this.#box.scrollTop === this.#scrollTop) return;
        this.#scrollTop = this.#box.scrollTop;
        this.#top = this.#scrollTop * this.#scale;
        this.#onScroll();
    }

    /** @param {KeyboardEvent} event */
    #takeKey(event) {
        const page = Math.max(1, Math.floor(this.#box.clientHeight / ROW_HEIGHT) - 1);
        /** @type {Record<string, number | undefined>} */
        const steps = {
            ArrowUp: -1,
            ArrowDown: 1,
            PageUp: -page,
            PageDown: page,
            Home: -Infinity,
            End: Infinity,
        };
        const step = steps[event.key];
        if (step === undefined || this.#count === 0) return;
        event.preventDefault();
        this.#choose(Math.max(0, Math.min(this.#count - 1, this.#chosen + step)));
    }

    /** @param {number} row */
    #choose(row) {
        this.#chosen = row;
        this.#onChoose(row);
    }

    /**
     * Says which row is chosen before that can be shown, so that the next key counts from there.
     * @param {number} row
     */
    set chosen(row) {
        this.#chosen = row;
    }

    /** @param {number} row */
    #rowElement(row) {
        const element = make("div", "row");
        element.id = `${this.#box.id}-${row}`;
        element.role = "option";
        element.ariaPosInSet = String(row + 1);
        // A live list moves on, so a row may be elsewhere by the time that a click ends.
        element.addEventListener("pointerdown", (event) => {
            if (event.pointerType === "mouse") this.#choose(row);
        });
        element.addEventListener("click", () => this.#choose(row));
        return element;
    }

    /** @param {number | undefined} reveal */
    #scrollTo(reveal) {
        this.#followScrolling();
        const height = this.#box.clientHeight;
        if (reveal !== undefined) {
            const least = (reveal + 1) * ROW_HEIGHT - height;
            this.#top = Math.min(Math.max(this.#top, least), reveal * ROW_HEIGHT);
        }
        this.#top = Math.max(0, Math.min(this.#top, this.#furthest));
    }

    /**
     * @param {object} content
     * @param {number} content.count
     * @param {number} [content.reveal] A row to bring into sight.
     * @param {(first: number, count: number) => Promise<Item[]>} content.fetch
     * @param {(item: Item) => Child[]} content.render
     */
    async show({ count, reveal, fetch, render }) {
        this.#count = count;
        this.#scrollTo(reveal);
        const top = this.#top;
        const height = this.#box.clientHeight;
        const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - 8);
        const end = Math.min(count, Math.ceil((top + height) / ROW_HEIGHT) + 8);
        const items = end > first ? await fetch(first, end - first) : [];

        const scrolled = this.#furthest / this.#scale;
        this.#canvas.style.height = scrolled > 0 ? `${scrolled + height}px` : "100%";
        if (this.#box.scrollTop === this.#scrollTop) {
            this.#box.scrollTop = this.#top / this.#scale;
            this.#scrollTop = this.#box.scrollTop;
        }
        this.#place(first, items.map(render));
    }

    /**
     * @param {number} first
     * @param {Child[][]} contents
     */
    #place(first, contents) {
        const before = this.#rows;
        this.#rows = new Map();
        contents.forEach((content, i) => {
            const row = first + i;
            const element = before.get(row) ?? this.#rowElement(row);
            before.delete(row);
            this.#rows.set(row, element);
            const fresh = make("div", "", ...content);
            if (!element.firstChild?.isEqualNode(fresh)) fill(element, fresh);
            element.ariaSetSize = String(this.#count);
            element.ariaSelected = String(row === this.#chosen);
            element.style.top = `${this.#scrollTop + row * ROW_HEIGHT - this.#top}px`;
            if (!element.parentNode) this.#insert(row, element);
        });
        for (const element of before.values()) element.remove();
        const chosen = this.#rows.get(this.#chosen);
        if (chosen) this.#box.setAttribute("aria-activedescendant", chosen.id);
        else this.#box.removeAttribute("aria-activedescendant");
    }

    /**
     * @param {number} row
     * @param {HTMLElement} element
     */
    #insert(row, element) {
        const above = this.#rows.get(row - 1);
        if (above) above.after(element);
        else this.#canvas.prepend(element);
    }
}
