/** @file
 * Drawing a chart, or a machine's place in its chart. Any name is safe to use in a diagram.
 */
#ifndef HPSM_DIAGRAM_H
#define HPSM_DIAGRAM_H

#include <hpsm/output.h>

HPSM_BEGIN_DECLS

/** The languages of a diagram. 0 means #HPSM_DOT. */
typedef enum hpsm_notation {
    HPSM_DOT = 1, /**< For Graphviz. */
    HPSM_MERMAID  /**< A Mermaid state diagram. */
} hpsm_notation;

/** A line of the caller's text on a state or a transition, such as what its hook does. */
typedef struct hpsm_diagram_note {
    hpsm_id state;      /**< The state, #HPSM_ROOT for the whole chart, or 0 for a transition. */
    int32_t transition; /**< If `state` is 0: the transition's index among those described. */
    const char *text;   /**< One line. */
    bool warning;       /**< The line stands out. */
    void *reserved[2];  /**< For the library. */
} hpsm_diagram_note;

/** What to draw. Set `chart` or `machine`; the rest is optional. */
typedef struct hpsm_diagram_desc {
    const hpsm_chart *chart;     /**< By default the machine's. */
    const hpsm_machine *machine; /**< Its active and suspended states are marked. */
    hpsm_notation notation;      /**< By default #HPSM_DOT. */
    /** Draws only this state and its descendants, with the arrows that enter and leave them. */
    hpsm_id subtree;
    /** Draws only this many levels of states below the root, or below `subtree`. Deeper states are
     * represented by their ancestor. By default all levels are drawn. */
    size_t levels;
    const hpsm_diagram_note *notes; /**< Notes on the same state or transition keep their order. */
    size_t note_count;              /**< The number of `notes`. */
    /** In DOT, gives states and arrows ids and classes, so that a web page can style the SVG. */
    bool classes;
    void *reserved[6]; /**< For the library. */
} hpsm_diagram_desc;

/** Writes a diagram. Working memory comes from the chart's allocator. Writes nothing and returns
 * #HPSM_E_ARGUMENT if the description names a state or a transition that the chart lacks. */
HPSM_API hpsm_result hpsm_diagram(const hpsm_diagram_desc *desc, hpsm_output output);

/** Writes a brief diagram of a whole chart. It has no layout hints, so its text stays short, but
 * hpsm_diagram() gives the tidier picture. Working memory comes from the chart's allocator. */
HPSM_API hpsm_result hpsm_chart_diagram(const hpsm_chart *chart, hpsm_notation notation,
                                        hpsm_output output);

/** As hpsm_chart_diagram(), for a machine's chart, with the active and suspended states marked. */
HPSM_API hpsm_result hpsm_machine_diagram(const hpsm_machine *machine, hpsm_notation notation,
                                          hpsm_output output);

HPSM_END_DECLS

#endif
