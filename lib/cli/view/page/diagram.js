// Shows Graphviz's drawing of a chart, and lights it. In a drawing, the state at place N of the
// chart has the id "state-N", and all that stands for transition N has the class "transition-N".
/* global byId, make, fill, Camera */
/* exported Diagram, isPending */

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

/** @param {Drawing} drawing */
function isPending({ svg, error }) {
    return svg === undefined && error === undefined;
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
     * @param {string} heading
     * @param {string} detail
     */
    #showNote(heading, detail) {
        const note = byId("diagram-note");
        if (note.textContent !== heading + detail)
            fill(note, make("h2", "", heading), make("p", "", detail));
        note.hidden = false;
        this.#drawing = undefined;
        this.#here = undefined;
    }

    /**
     * Shows words in place of a drawing.
     * @param {string} heading
     * @param {string} detail
     */
    say(heading, detail) {
        this.camera.picture = undefined;
        this.#showNote(heading, detail);
    }

    /** @param {Drawing} drawing */
    #draw(drawing) {
        const picture = drawing.svg === undefined ? undefined : pictureOf(drawing.svg);
        this.camera.picture = picture;
        if (picture) byId("diagram-note").hidden = true;
        else
            this.#showNote(
                "There is no diagram",
                drawing.error ?? "What Graphviz wrote is not SVG.",
            );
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

    /** @param {Moment} moment */
    #markTransitions({ entry, taken, state }) {
        if (taken?.chart === state.chart && taken.transition !== undefined)
            this.#mark(`.transition-${taken.transition}`, "taken");
        if (entry.chart === state.chart && entry.kind === "refusal")
            for (const tried of entry.tries ?? [])
                this.#mark(`.transition-${tried.transition}`, "refused");
    }

    /**
     * @param {Outline} outline
     * @param {Moment} moment
     */
    #light(outline, moment) {
        const { state, taken } = moment;
        for (const [part, mark] of this.#marks.splice(0)) part.classList.remove(mark);
        const places = new Map(outline.states.map(({ id }, place) => [id, place]));
        let here;
        let isTarget = false;
        for (const { id, name, suspended } of state.activations ?? []) {
            const part = this.#mark(`#state-${places.get(id)}`, suspended ? "suspended" : "active");
            if (!part || suspended || isTarget) continue;
            here = part;
            isTarget = name === taken?.to;
        }
        const final = outline.states.findIndex(({ name }) => name === state.final);
        if (final >= 0) here = this.#mark(`#state-${final}`, "active");
        this.#markTransitions(moment);
        if (here && here !== this.#here) this.camera.reveal(here);
        this.#here = here;
    }

    /**
     * While Graphviz works, the last picture fades in place, so that a quick layout does not blink.
     * @param {Outline} outline
     * @param {Drawing} drawing
     * @param {Moment} moment
     */
    show(outline, drawing, moment) {
        if (isPending(drawing))
            return this.#showNote("Laying out the chart…", "The rest of the page works meanwhile.");
        if (drawing !== this.#drawing) this.#draw(drawing);
        this.#light(outline, moment);
    }

    goToActiveState() {
        if (this.#here) this.camera.centre(this.#here);
    }
}
