#include "tools/match/files/stored_settings.h"

#include "src/base/checksum.h"
#include "src/base/json.h"
#include "src/base/pattern.h"
#include "src/base/utf8.h"
#include "src/notation/rule_text.h"
#include "src/platform/file.h"

#include <inttypes.h>

/* JSON holds only UTF-8, so other text is stored as what can be shown of it, and its hash. */
static void write_storable(Text *text, Span span) {
    if (utf8_is_valid(span))
        text_append_span(text, span);
    else
        text_printf(text, "%s #%016" PRIx64, quote_span(span).text, hash_text(0, span));
}

static void put_string(json_t *object, const char *key, const char *string) {
    if (!string)
        return;
    Text text = {0};
    write_storable(&text, span_of(string));
    json_put(object, key, json_take_text(&text));
}

static void put_assignments(json_t *object, const char *prefix, const Assignments *list) {
    for (int index = 0; index < list->count; index++) {
        const char *value = assignment_value(list->items[index]);
        SCOPED(Text) key = {0};
        text_append(&key, prefix);
        write_storable(&key, assignment_name(list->items[index]));
        put_string(object, text_string(&key), value ? value : "");
    }
}

/* Replaces each "env.KEY": VALUE, which older results hold too, by "env": {KEY: CHECKSUM}. The
 * checksum has 16 bits: enough to notice a change, and too few to recover a secret from. */
static void hide_variables(json_t *stored) {
    json_t *engines = json_object_get(stored, "engines");
    for (size_t index = 0; index < json_array_size(engines); index++) {
        json_t *engine = json_array_get(engines, index);
        json_t *checksums = NULL;
        const char *key;
        json_t *value;
        void *next;
        json_object_foreach_safe(engine, next, key, value) {
            if (!word_after(key, "env."))
                continue;
            Span text = json_span(value);
            checksums = checksums ? checksums : json_object();
            json_object_set_new(
                checksums, word_after(key, "env."),
                json_sprintf("checksum %04x", (unsigned)(hash_text(0, text) >> 48)));
            json_object_del(engine, key);
        }
        if (checksums)
            json_object_set_new(engine, "env", checksums);
    }
}

/* `word` may name a file, also after a flag's = or within quotation marks. */
static void note_file(json_t *contents, const Launch *launch, const char *key, const char *word) {
    static Pattern form = {.source = "(?s)^\\s*+(?:-[\\w-]++=)?([\"']?)(.+?)\\1\\s*+$"};
    Match match;
    if (!word || !pattern_match(&form, span_of(word), &match))
        return;
    SCOPED(char) *name = span_copy(match.groups[2]);
    SCOPED(char) *path = launch_find_file(launch, name);
    uint64_t fingerprint = 0;
    if (path && file_fingerprint(path, &fingerprint))
        json_put(contents, key ? key : quote_path(name).text,
                 json_sprintf("%016" PRIx64, fingerprint));
}

/* A fingerprint of the program, and of each file that its arguments and options name. */
static json_t *pack_contents(const EngineSettings *engine) {
    json_t *contents = json_object();
    Launch launch = engine_settings_launch(engine);
    SCOPED(Argv) words = {0};
    launch_resolve(&launch, &words);
    for (size_t index = 0; index < words.count; index++)
        note_file(contents, &launch, index ? NULL : "the program", words.items[index]);
    for (int index = 0; index < engine->options.count; index++)
        note_file(contents, &launch, NULL, assignment_value(engine->options.items[index]));
    return contents;
}

json_t *stored_contents_create(const Settings *settings) {
    json_t *engines = json_array();
    for (int index = 0; index < settings->event.engine_count; index++)
        json_add(engines, pack_contents(&settings->engines[index]));
    return engines;
}

bool stored_contents_check(json_t *found, const json_t *expected, const Event *event,
                           Error *error) {
    SCOPED(Text) changes = {0};
    for (int index = 0; index < event->engine_count; index++) {
        const char *name;
        json_t *fingerprint;
        json_object_foreach (json_array_get(found, index), name, fingerprint) {
            json_t *other = json_object_get(json_array_get(expected, index), name);
            if (other && !json_equal(fingerprint, other))
                text_printf(&changes, "%s%s of %s", changes.length ? ", " : "",
                            quote_path(name).text, event->names[index]);
        }
    }
    return !changes.length || error_set(error,
                                        "the game was played with other contents in %s; "
                                        "-allow-changes counts such games together",
                                        text_string(&changes));
}

static json_t *pack_engine(const EngineSettings *engine, const char *name) {
    json_t *object = json_object();
    Text limits = {0};
    put_string(object, "name", name);
    put_string(object, "cmd", engine->command);
    put_string(object, "args", engine->arguments);
    put_string(object, "dir", engine->folder);
    time_control_write(&limits, &engine->time);
    json_put(object, "limits", json_take_text(&limits));
    json_put(object, "timemargin", json_integer(engine->time.margin));
    if (!engine->time.reads_clocks)
        put_string(object, "clock", "off");
    if (engine->restart)
        put_string(object, "restart", "on");
    if (engine->timeout)
        json_put(object, "timeout", json_real((double)engine->timeout / 1000));
    put_assignments(object, "env.", &engine->variables);
    put_assignments(object, "option.", &engine->options);
    return object;
}

/* A file goes by its positions, as it may have another path on another machine. */
static json_t *pack_openings(const OpeningSettings *settings, const Openings *openings) {
    if (settings->generated)
        return json_pack("{s:i, s:i}", "book", BOOK_GENERATED, "start", settings->start);
    json_t *content = json_sprintf("%d positions #%016" PRIx64, openings->count, openings->content);
    if (!settings->path)
        return json_pack("{s:i, s:o, s:i}", "book", BOOK_BALANCED, "content", content, "start",
                         settings->start);
    return json_pack("{s:o, s:s, s:i}", "file", content, "order",
                     settings->shuffled ? "random" : "sequential", "start", settings->start);
}

static void put_stopping_rules(json_t *object, const Settings *settings) {
    const DrawRule *draw = &settings->draw;
    const ResignRule *resign = &settings->resign;
    const Sprt *sprt = &settings->event.sprt;
    json_put(object, "maxmoves", json_integer(settings->max_turns));
    if (draw->turns)
        json_put(object, "draw",
                 json_pack("{s:i, s:i, s:i}", "movenumber", draw->after, "movecount", draw->turns,
                           "score", draw->score));
    if (resign->turns)
        json_put(object, "resign",
                 json_pack("{s:i, s:i, s:b}", "movecount", resign->turns, "score", resign->score,
                           "twosided", resign->two_sided));
    if (settings->event.has_sprt)
        json_put(object, "sprt",
                 json_pack("{s:f, s:f, s:f, s:f, s:s}", "elo0", sprt->elo0, "elo1", sprt->elo1,
                           "alpha", sprt->alpha, "beta", sprt->beta, "model",
                           sprt->model == SPRT_LOGISTIC ? "logistic" : "normalized"));
}

json_t *stored_settings_create(const Settings *settings, const Openings *openings) {
    const Event *event = &settings->event;
    json_t *object =
        json_pack("{s:s, s:i, s:i, s:i, s:b, s:s}", "tournament", event_format_name(event->format),
                  "rounds", event->rounds, "games", event->games, "seeds", event->seeds, "noswap",
                  event->fixed_sides, "rules", rules_preset_name(settings->rules.preset));
    put_string(object, "house-rules", rule_text_house_rules(settings->rules).text);
    json_put(object, "srand", json_sprintf("%" PRIu64, settings->seed));
    json_put(object, "openings", pack_openings(&settings->openings, openings));
    if (settings->deploy.on)
        json_put(object, "deploy",
                 json_pack("{s:I, s:f}", "nodes", (json_int_t)settings->deploy.nodes, "st",
                           (double)settings->deploy.milliseconds / 1000));
    put_stopping_rules(object, settings);
    json_t *engines = json_array();
    for (int index = 0; index < event->engine_count; index++)
        json_add(engines, pack_engine(&settings->engines[index], event->names[index]));
    json_put(object, "engines", engines);
    hide_variables(object);
    return object;
}

static void write_value(Text *text, const json_t *value) {
    SCOPED(char) *json =
        json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12));
    text_append(text, json ? quote_path(json).text : "not set");
}

static void write_differences(Text *text, const char *name, json_t *found, json_t *expected,
                              const char *where);

static void write_member_differences(Text *text, const char *name, json_t *found, json_t *expected,
                                     const char *where) {
    json_auto_t *keys = json_copy(expected);
    json_object_update_missing(keys, found);
    const char *key;
    json_t *unused;
    json_object_foreach (keys, key, unused) {
        Error member;
        error_set(&member, "%s%s%s", name, *name ? " " : "-", quote(key).text);
        write_differences(text, member.message, json_object_get(found, key),
                          json_object_get(expected, key), where);
    }
}

static void write_differences(Text *text, const char *name, json_t *found, json_t *expected,
                              const char *where) {
    if (json_equal(found, expected))
        return;
    if (json_is_object(found) && json_is_object(expected)) {
        write_member_differences(text, name, found, expected, where);
    } else if (!json_is_array(found) || !json_is_array(expected)) {
        text_printf(text, "%s%s is ", text->length ? "; " : "", name);
        write_value(text, found);
        text_append(text, " here, but ");
        write_value(text, expected);
        text_printf(text, " %s", where);
    } else if (json_array_size(found) != json_array_size(expected)) {
        text_printf(text, "%sthere are %zu engines here, but %zu %s", text->length ? "; " : "",
                    json_array_size(found), json_array_size(expected), where);
    } else {
        for (size_t index = 0; index < json_array_size(found); index++) {
            char engine[sizeof "engine 18446744073709551615"];
            snprintf(engine, sizeof engine, "engine %zu", index + 1);
            write_differences(text, engine, json_array_get(found, index),
                              json_array_get(expected, index), where);
        }
    }
}

bool stored_settings_check(json_t *found, json_t *expected, const char *path, Error *error) {
    hide_variables(found);
    hide_variables(expected);
    if (json_equal(found, expected))
        return true;
    SCOPED(Text) differences = {0};
    Error where;
    error_set(&where, "%s%s", path ? "in " : "on the command line", path ? path : "");
    write_differences(&differences, "", found, expected, where.message);
    return error_set(error, "the game was played with other settings: %s",
                     text_string(&differences));
}

static bool read_sprt(json_t *object, Event *event) {
    Sprt *sprt = &event->sprt;
    const char *model;
    event->has_sprt = true;
    if (json_unpack(object, "{s:F, s:F, s:F, s:F, s:s}", "elo0", &sprt->elo0, "elo1", &sprt->elo1,
                    "alpha", &sprt->alpha, "beta", &sprt->beta, "model", &model) != 0)
        return false;
    sprt->model = strcmp(model, "logistic") == 0 ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    return true;
}

static bool read_names(const json_t *engines, Event *event) {
    if (json_array_size(engines) > MAX_ENGINES)
        return false;
    event->engine_count = (int)json_array_size(engines);
    for (int index = 0; index < event->engine_count; index++) {
        const char *name;
        if (json_unpack(json_array_get(engines, index), "{s:s}", "name", &name) != 0 ||
            !event_restore_name(event, index, name))
            return false;
    }
    return true;
}

bool stored_settings_read_event(json_t *stored, Event *event, Error *error) {
    const char *format;
    int fixed_sides;
    json_t *sprt = NULL;
    json_t *engines;
    json_error_t problem;
    *event = (Event){0};
    if (json_unpack_ex(stored, &problem, 0, "{s:s, s:i, s:i, s:i, s:b, s?o, s:o}", "tournament",
                       &format, "rounds", &event->rounds, "games", &event->games, "seeds",
                       &event->seeds, "noswap", &fixed_sides, "sprt", &sprt, "engines",
                       &engines) != 0)
        return error_set(error, "its settings are not those of a match: %s", problem.text);
    event->fixed_sides = fixed_sides;
    const char *refusal =
        !event_find_format(format, &event->format) ? "\"tournament\" names no kind of tournament"
        : !read_names(engines, event)     ? "the \"engines\" need distinct, printable names"
        : sprt && !read_sprt(sprt, event) ? "\"sprt\" needs elo0, elo1, alpha, beta and model"
                                          : event_refusal(event);
    return !refusal || error_set(error, "its settings are wrong: %s", refusal);
}
