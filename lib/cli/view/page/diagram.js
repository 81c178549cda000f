// Shows Graphviz's drawing of a chart, and lights it. The ids and classes in a drawing are listed
// in docs/diagrams.md.
/* global byId, make, fill, Camera */
/* exported Diagram */

const SVG = "http://www.w3.org/2000/svg";

// All that is taken from a drawing: shapes and text, and nothing that can link, load or run.
const SHAPES = new Set(["g", "path", "polygon", "polyline", "ellipse", "text"]);
const SHAPE_ATTRIBUTES = new Set(
    `id class transform d points cx cy rx ry x y fill stroke stroke-width stroke-dasharray
     text-anchor font-family font-size font-style font-weight`.split(/\s+/),
);

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyShapes(from, to) {
    for (const shape of from.children) {
        if (!SHAPES.has(shape.localName)) continue;
        const copy = document.createElementNS(SVG, shape.localName);
        for (const { name, value } of shape.attributes)
            if (SHAPE_ATTRIBUTES.has(name)) copy.setAttribute(name, value);
        if (shape.localName === "text") copy.textContent = shape.textContent;
        else copyShapes(shape, copy);
        to.append(copy);
    }
}

/**
 * Undefined if the text is no SVG.
 * @param {string} text
 */
function pictureOf(text) {
    const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
    const box = parsed.documentElement.getAttribute("viewBox");
    if (!box || parsed.querySelector("parsererror")) return undefined;
    const picture = document.createElementNS(SVG, "svg");
    picture.setAttribute("viewBox", box);
    picture.ariaHidden = "true"; // The stacks and the timeline say the same in words.
    copyShapes(parsed.documentElement, picture);
    return picture;
}

class Diagram {
    #frame = byId("diagram");
    camera = new Camera(this.#frame);
    /** @type {Drawing | undefined} */
    #drawing;
    /** @type {[Element, string][]} */
    #marks = [];
    /**
     * The state that the last move led to, or else an innermost active one.
     * @type {Element | undefined}
     */
    #here;

    /**
     * Shows words in place of a drawing.
     * @param {string} heading
     * @param {string} detail
     */
    say(heading, detail) {
        this.#drawing = undefined;
        this.#here = undefined;
        this.camera.picture = undefined;
        const note = byId("diagram-note");
        if (note.textContent !== heading + detail)
            fill(note, make("h2", "", heading), make("p", "", detail));
        note.hidden = false;
    }

    /** @param {Drawing} drawing */
    draw(drawing) {
        if (drawing === this.#drawing) return;
        const picture = drawing.svg === undefined ? undefined : pictureOf(drawing.svg);
        if (picture) {
            this.camera.picture = picture;
            byId("diagram-note").hidden = true;
        } else if (drawing.svg === undefined && drawing.error === undefined) {
            this.say("Laying out the chart…", "The rest of the page works meanwhile.");
        } else {
            this.say("There is no diagram", drawing.error ?? "What Graphviz wrote is not SVG.");
        }
        this.#drawing = drawing;
    }

    /**
     * @param {string} selector
     * @param {string} mark
     */
    #mark(selector, mark) {
        const parts = this.#frame.querySelectorAll(selector);
        for (const part of parts) {
            part.classList.add(mark);
            this.#marks.push([part, mark]);
        }
        return parts[0];
    }

    /** @param {Entry} entry */
    #markTransitions({ kind, transition, tries = [] }) {
        if (kind === "refusal")
            for (const tried of tries) this.#mark(`.transition-${tried.transition}`, "refused");
        else if (transition !== undefined) this.#mark(`.transition-${transition}`, "taken");
    }

    /**
     * @param {Outline} outline
     * @param {State} state
     * @param {Entry} entry What led to the state.
     */
    light(outline, state, entry) {
        for (const [part, mark] of this.#marks.splice(0)) part.classList.remove(mark);
        const places = new Map(outline.states.map(({ id }, place) => [id, place]));
        let here;
        let isTarget = false;
        for (const { id, name, suspended } of state.activations ?? []) {
            const part = this.#mark(`#state-${places.get(id)}`, suspended ? "suspended" : "active");
            if (!part || suspended || isTarget) continue;
            here = part;
            isTarget = name === entry.to;
        }
        const final = outline.states.findIndex(({ name }) => name === state.final);
        if (final >= 0) here = this.#mark(`#state-${final}`, "active");
        if (entry.chart === state.chart) this.#markTransitions(entry);
        if (here && here !== this.#here) this.camera.reveal(here);
        this.#here = here;
    }

    goToActiveState() {
        if (this.#here) this.camera.centre(this.#here);
    }
}
