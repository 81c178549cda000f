#ifndef RULES_WHEN_H
#define RULES_WHEN_H

/* In a transition: tried once in each update, and taken if the guard says yes. */
#define WHEN(test) .polled = true, .guard = (test), .guard_name = #test

#endif
