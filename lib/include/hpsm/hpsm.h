/** @file
 * The core of hpsm, a hierarchical pushdown state machine library.
 *
 * Every compound state holds a stack of its children. The top one is active and the rest are
 * suspended. Describe a chart (chart.h), run it as a machine (machine.h), and act from its hooks
 * (call.h).
 */
#ifndef HPSM_HPSM_H
#define HPSM_HPSM_H

#include <hpsm/base.h>
#include <hpsm/call.h>
#include <hpsm/chart.h>
#include <hpsm/machine.h>
#include <hpsm/observer.h>
#include <hpsm/payload.h>
#include <hpsm/pool.h>
#include <hpsm/reflect.h>
#include <hpsm/result.h>
#include <hpsm/snapshot.h>

#endif
