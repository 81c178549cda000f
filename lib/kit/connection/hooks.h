/* What the states and transitions of a connection's chart do and ask. */
#ifndef HPSM_CONNECTION_HOOKS_H
#define HPSM_CONNECTION_HOOKS_H

#include "internal.h"

hpsm_hook hpsm__connection_note_state, hpsm__connection_note_stage;
hpsm_hook hpsm__connection_begin_attempt, hpsm__connection_end_attempt;
hpsm_hook hpsm__connection_dial, hpsm__connection_ping, hpsm__connection_say_goodbye;
hpsm_hook hpsm__connection_start_over, hpsm__connection_establish, hpsm__connection_trust_link;
hpsm_hook hpsm__connection_note_heard, hpsm__connection_note_sent;
hpsm_hook hpsm__connection_forget_open, hpsm__connection_retime;

hpsm_guard hpsm__connection_out_of_attempts, hpsm__connection_is_offline;

hpsm_duration hpsm__connection_connect_timeout, hpsm__connection_close_timeout;
hpsm_duration hpsm__connection_silence_timeout, hpsm__connection_heartbeat;
hpsm_duration hpsm__connection_keepalive, hpsm__connection_min_uptime, hpsm__connection_wait;

const char *hpsm__connection_name(const void *owner);

#endif
