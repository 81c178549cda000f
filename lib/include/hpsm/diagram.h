/** @file
 * Drawing a chart, or a machine in it. No name can break a diagram.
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

/** Writes a diagram of a chart. Working memory comes from the chart's allocator. */
HPSM_API hpsm_result hpsm_chart_diagram(const hpsm_chart *chart, hpsm_notation notation,
                                        hpsm_output output);

/** The same for a machine's chart, with the active and suspended states marked. */
HPSM_API hpsm_result hpsm_machine_diagram(const hpsm_machine *machine, hpsm_notation notation,
                                          hpsm_output output);

HPSM_END_DECLS

#endif
