#include "src/base/json.h"

/* Every value but the first follows a comma or a bracket. */
static bool has_too_many_values(Span text) {
    size_t count = 0;
    bool in_string = false;
    for (size_t index = 0; index < text.length && count < MAX_JSON_VALUES; index++) {
        char byte = text.start[index];
        index += in_string && byte == '\\';
        in_string ^= byte == '"';
        count += !in_string && (byte == ',' || byte == '[' || byte == '{');
    }
    return count >= MAX_JSON_VALUES;
}

json_t *json_parse(Span text, size_t flags, JsonFault *fault) {
    if (text.length >= MAX_JSON_VALUES && has_too_many_values(text)) {
        *fault = (JsonFault){.reason = quote("it has more than 1,000,000 values")};
        return NULL;
    }
    json_error_t failure;
    json_t *value = json_loadb(text.start, text.length, flags, &failure);
    if (value)
        return value;
    /* Jansson leaves the message empty when it runs out of memory. */
    if (*failure.text)
        *fault = (JsonFault){failure.line, failure.column,
                             json_error_code(&failure) == json_error_premature_end_of_input,
                             quote(failure.text)};
    else
        *fault = (JsonFault){.reason = quote("out of memory")};
    return NULL;
}
