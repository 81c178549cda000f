/* Working out what lets a step take a narrow copy of its code. The general copy needs none of it.
 */
#ifndef HPSM_CORE_CLASSIFY_H
#define HPSM_CORE_CLASSIFY_H

#include "chart.h"

/* For a chart that has been linked and laid out. */
void hpsm__classify(hpsm_chart *chart);

#endif
