/* The words of a transcript that compare.c reads. It takes every other line as mere text.
 *
 * A line is indented by one space for each call into the library that has not returned.
 */
#ifndef TESTS_DIFFER_MARKS_H
#define TESTS_DIFFER_MARKS_H

/* These begin a line. */
#define MARK_SEED "seed "
#define MARK_END "end of the seed"
#define MARK_CHART_SIZE "chart size "
#define MARK_MACHINE_SIZE "machine size "
#define MARK_RETURN "returns "
#define MARK_TRACE "trace "
#define MARK_DROP "drop "
#define MARK_POOL_UPDATE "update the pool "
#define MARK_START_IN_DYING_POOL "while its pool is destroyed, "

/* These come before a result. A message is the last thing on its line. */
#define MARK_RESULT " result "
#define MARK_LATEST " latest error "
#define MARK_MESSAGE " message: "

/* Of a return or a drop: it is that of an event sent to a machine at rest. */
#define MARK_OUTSIDE " (outside event)"
/* Of such a return: the chart has no on_drop. */
#define MARK_NO_ON_DROP " (no on_drop)"
/* Of HPSM_E_QUEUE_FULL: scattered payloads or done events may be all that was in the way. */
#define MARK_MAY_FIT " (may fit)"
/* Of a restore into the other chart: a saved state has timers alike in event and target, or has
 * both lost and gained one. */
#define MARK_DOUBTFUL_TIMERS " (doubtful timers)"

#endif
