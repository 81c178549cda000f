// Pans and zooms a picture inside a frame, by mouse, touch and arrow keys.
/* exported Camera */

const MARGIN = 24;
const LARGEST_FIT = 1.6;
const LARGEST_SCALE = 8;
const PAN_STEP = 60;

class Camera {
    #frame;
    /** @type {SVGSVGElement | undefined} */
    #picture;
    #x = 0;
    #y = 0;
    #scale = 1;
    /** Until the user moves the picture, it is fitted again whenever it or the frame changes. */
    #isFitting = true;

    /** @param {HTMLElement} frame */
    constructor(frame) {
        this.#frame = frame;
        frame.addEventListener("wheel", (event) => this.#takeWheel(event), { passive: false });
        frame.addEventListener("keydown", (event) => this.#takeKey(event));
        frame.addEventListener("pointerdown", (event) => frame.setPointerCapture(event.pointerId));
        frame.addEventListener("pointermove", (event) => {
            if (event.isPrimary && frame.hasPointerCapture(event.pointerId))
                this.#pan(event.movementX, event.movementY);
        });
        new ResizeObserver(() => this.#settle()).observe(frame);
    }

    /** @param {SVGSVGElement | undefined} picture */
    set picture(picture) {
        this.#picture = picture;
        this.#frame.replaceChildren(...(picture ? [picture] : []));
        this.#settle();
    }

    get #size() {
        return this.#picture?.viewBox.baseVal ?? { width: 1, height: 1 };
    }

    get #fittingScale() {
        const across = (this.#frame.clientWidth - 2 * MARGIN) / this.#size.width;
        const down = (this.#frame.clientHeight - 2 * MARGIN) / this.#size.height;
        return Math.max(0.001, Math.min(across, down, LARGEST_FIT));
    }

    #settle() {
        if (this.#isFitting) {
            this.#scale = this.#fittingScale;
            this.#x = (this.#frame.clientWidth - this.#size.width * this.#scale) / 2;
            this.#y = (this.#frame.clientHeight - this.#size.height * this.#scale) / 2;
        }
        const style = this.#picture?.style;
        style?.setProperty("width", `${this.#size.width * this.#scale}px`);
        style?.setProperty("height", `${this.#size.height * this.#scale}px`);
        style?.setProperty("translate", `${this.#x}px ${this.#y}px`);
    }

    fit() {
        this.#isFitting = true;
        this.#settle();
    }

    /**
     * @param {number} across
     * @param {number} down
     */
    #pan(across, down) {
        if (across === 0 && down === 0) return;
        this.#isFitting = false;
        this.#x += across;
        this.#y += down;
        this.#settle();
    }

    /**
     * The point of the frame at (x, y) stays where it is.
     * @param {number} factor
     */
    zoom(factor, x = this.#frame.clientWidth / 2, y = this.#frame.clientHeight / 2) {
        const smallest = this.#fittingScale / 2;
        const scale = Math.max(smallest, Math.min(LARGEST_SCALE, this.#scale * factor));
        this.#x = x - ((x - this.#x) * scale) / this.#scale;
        this.#y = y - ((y - this.#y) * scale) / this.#scale;
        this.#scale = scale;
        this.#isFitting = false;
        this.#settle();
    }

    /**
     * Brings a part of the picture to the middle, at a size that can be read.
     * @param {Element} part
     */
    centre(part) {
        this.zoom(Math.max(1, 1.2 / this.#scale));
        const frame = this.#frame.getBoundingClientRect();
        const box = part.getBoundingClientRect();
        this.#pan(
            (frame.left + frame.right - box.left - box.right) / 2,
            (frame.top + frame.bottom - box.top - box.bottom) / 2,
        );
    }

    /**
     * Pans as little as it takes to have a part of the picture in sight.
     * @param {Element} part
     */
    reveal(part) {
        if (this.#isFitting) return;
        const frame = this.#frame.getBoundingClientRect();
        const box = part.getBoundingClientRect();
        /** @type {(before: number, after: number) => number} */
        const shift = (before, after) =>
            Math.max(0, MARGIN - before) || Math.min(0, after - MARGIN);
        this.#pan(
            shift(box.left - frame.left, frame.right - box.right),
            shift(box.top - frame.top, frame.bottom - box.bottom),
        );
    }

    /** @param {WheelEvent} event */
    #takeWheel(event) {
        event.preventDefault();
        const frame = this.#frame.getBoundingClientRect();
        const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
        // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
        const power = Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 100 : 500)));
        this.zoom(Math.exp(power), event.clientX - frame.left, event.clientY - frame.top);
    }

    /** @param {KeyboardEvent} event */
    #takeKey(event) {
        /** @type {Record<string, [number, number] | undefined>} */
        const ways = {
            ArrowLeft: [1, 0],
            ArrowRight: [-1, 0],
            ArrowUp: [0, 1],
            ArrowDown: [0, -1],
        };
        const way = ways[event.key];
        if (!way || event.altKey) return;
        event.preventDefault();
        this.#pan(way[0] * PAN_STEP, way[1] * PAN_STEP);
    }
}
