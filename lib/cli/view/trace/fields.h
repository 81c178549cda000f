/* Reading the fields of a record. One that is missing, or of the wrong type, reads as not set. */
#ifndef HPSM_CLI_TRACE_FIELDS_H
#define HPSM_CLI_TRACE_FIELDS_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline const cJSON *field(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

static inline const cJSON *array_field(const cJSON *object, const char *name) {
    const cJSON *array = field(object, name);
    return cJSON_IsArray(array) ? array : NULL;
}

static inline const char *text_field(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(field(object, name));
}

static inline bool field_is(const cJSON *object, const char *name, const char *text) {
    const char *value = text_field(object, name);
    return value && strcmp(value, text) == 0;
}

static inline bool flag_field(const cJSON *object, const char *name) {
    return cJSON_IsTrue(field(object, name));
}

static inline int32_t integer_of(const cJSON *item, int32_t otherwise) {
    return cJSON_IsNumber(item) && item->valuedouble == item->valueint ? item->valueint : otherwise;
}

static inline int32_t integer_field(const cJSON *object, const char *name, int32_t otherwise) {
    return integer_of(field(object, name), otherwise);
}

/* A number that cannot be negative, such as a time; -1 if it is not set. */
static inline double amount_field(const cJSON *object, const char *name) {
    const cJSON *item = field(object, name);
    bool valid = cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble < 1e18;
    return valid ? item->valuedouble : -1;
}

#endif
