#include "src/base/json.h"

#include <math.h>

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
    if (!*failure.text)
        heap_exhausted();
    *fault = (JsonFault){failure.line, failure.column,
                         json_error_code(&failure) == json_error_premature_end_of_input,
                         quote(failure.text)};
    return NULL;
}

Span json_span(const json_t *value) {
    return json_is_string(value) ? (Span){json_string_value(value), json_string_length(value)}
                                 : span_of("");
}

json_t *json_member(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

int json_read_word(const json_t *value, const char *const words[]) {
    Span word = span_trim(json_span(value));
    for (int index = 0; words[index]; index++)
        if (span_is(word, words[index]))
            return index;
    return -1;
}

bool json_read_integer(const json_t *value, int64_t low, int64_t high, int64_t *number) {
    if (!json_is_number(value))
        return number_parse(span_trim(json_span(value)), low, high, number);
    double real = json_number_value(value);
    if (real < (double)low || real > (double)high || real != floor(real))
        return false;
    *number = (int64_t)real;
    return true;
}

json_t *json_take_text(Text *text) {
    json_t *string = json_string(text_string(text));
    text_destroy(text);
    return string;
}

void json_add(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0)
        heap_exhausted();
}

void json_put(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0)
        heap_exhausted();
}

static int append_bytes(const char *bytes, size_t length, void *text) {
    text_append_span(text, (Span){bytes, length});
    return 0;
}

void json_write(Text *text, json_t *value, size_t flags) {
    int failed = json_dump_callback(value, append_bytes, text, flags);
    json_decref(value);
    if (failed)
        heap_exhausted();
}
