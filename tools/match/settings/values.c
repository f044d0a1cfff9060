#include "tools/match/settings/values.h"

#include "src/base/pattern.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define OFF "=(?:false|off)$"

ForeignFlag foreign_flag_find(const char *flag, const char *word) {
    /* Matched against "FLAG WORD"; the first that fits holds. */
    static struct {
        Pattern pattern;
        const char *advice;
    } known[] = {
        {{.source = "^(?:recover|force-concurrency) $"}, NULL},
        {{.source = "^(?:output format=fastchess|report penta=true)$"}, NULL},
        {{.source = "^engine (?:proto=(?i:uci)|restart=auto|ponder" OFF ")$"}, NULL},
        {{.source = "^openings (?:format=(?i:pgn|epd|kfen)|policy=default|book=2)$"}, NULL},
        {{.source = "^pgnout (?:fi$|notation=(?:san|lan|uci)$|(?:tbhits|pv)" OFF ")"}, NULL},
        {{.source = "^log (?:level=(?:trace|info|warn|err|fatal)$|engine=(?i:true|on)$|"
                    "realtime=(?:true|false)$|compress" OFF ")"},
         NULL},

        {{.source = "^quick "}, "write: ENGINE1 ENGINE2 -openings file=BOOK -each tc=10+0.1"},
        {{.source = "^both "}, "write -each"},
        {{.source = "^pgnin "}, "write -openings file=FILE plies=N"},
        {{.source = "^randomseed "}, "write -srand with a number of your choice"},
        {{.source = "^check-mate-pvs "}, "leave it out: only the turns played are checked"},
        {{.source = "^(?:config|autosaveinterval) "},
         "write -results file=FILE: it keeps each game, and the same command resumes"},
        {{.source = "^(?:scoreinterval|outcomeinterval) "}, "write -ratinginterval N"},
        {{.source = "^(?:output \\S|resultformat |testEnv )"},
         "leave it out: reports have the form of fastchess; for data, write -json or -results "
         "FILE"},
        {{.source = "^report \\S"}, "leave it out: pairs are counted whenever -games is even"},
        {{.source = "^(?:debug |engine (?:debug$|stderr=))"},
         "write -log file=FILE, which holds all lines, standard error too"},
        {{.source = "^show-latency "}, "write -pgnout file=FILE latency=true"},
        {{.source = "^epdout "},
         "write -pgnout file=FILE, then run: marengo-record convert FILE --to position"},
        {{.source = "^reverse "}, "name the engines in the other order instead"},
        {{.source = "^(?:tb(?:pieces|ignore50|adjudicate)? |pgnout tbhits=)"},
         "leave it out: this game has no tablebases; -resign and -draw end games early"},
        {{.source = "^crc32 "}, "leave it out, and run a checksum program on the PGN"},
        {{.source = "^compliance "},
         "run instead: marengo-compare perft marengo ENGINE startpos 3"},
        {{.source = "^(?:startup|ucinewgame|ping)-ms "}, "write -each timeout=SECONDS"},
        {{.source = "^strict "}, "leave it out: the report lists each engine's forfeits"},
        {{.source = "^(?:engines |engine conf=)"},
         "no engines.json is read; write -engine cmd=ENGINE"},
        {{.source = "^(?:bookmode |engine book(?:depth)?=)"},
         "write -openings file=FILE plies=N, which serves all engines"},
        {{.source = "^engine arg="}, "write args=\"WORD WORD\""},
        {{.source = "^engine initstr="}, "write option.NAME=VALUE, or start it from a script"},
        {{.source = "^engine proto="}, "the only protocol is uci"},
        {{.source = "^engine ponder(?:=|$)"},
         "leave it out: engines do not ponder in these matches"},
        {{.source = "^engine trust$"}, "leave it out: the runner decides every result"},
        {{.source = "^engine whitepov$"}, "leave it out: an engine must give the mover's score"},
        {{.source = "^engine tscale="}, "write the scaled time in tc="},
        {{.source = "^openings book="}, "leave it out for the built-in book, or write file=FILE"},
        {{.source = "^openings format="}, "expected pgn, epd or kfen, or leave it out"},
        {{.source = "^openings policy="},
         "leave it out: each opening serves one game, or with -repeat one pair"},
        {{.source = "^pgnout notation="}, "leave it out: actions have one notation"},
        {{.source = "^pgnout (?:pv|match_line)="}, "write -log file=FILE for the engines' lines"},
        {{.source = "^log (?:level|engine|realtime)="},
         "leave it out: the log always gets every line at once"},
        {{.source = "^log compress="}, "leave it out, and compress the log afterwards"},
    };
    char subject[128];
    snprintf(subject, sizeof subject, "%s %s", flag, word);
    for (size_t index = 0; index < sizeof known / sizeof *known; index++)
        if (pattern_match(&known[index].pattern, span_of(subject), NULL))
            return (ForeignFlag){true, known[index].advice};
    return (ForeignFlag){0};
}

enum { SECONDS_IN_A_YEAR = 366 * 24 * 3600, LARGEST_COUNT = 1000000000 };

bool value_text(const char *text, void *target, Error *error) {
    *(const char **)target = text;
    return *text || error_set(error, "the value is empty");
}

bool value_switch(const char *text, void *target, Error *error) {
    Span word = span_of(text);
    bool on = span_is(word, "on") || span_is(word, "true");
    *(bool *)target = on;
    return on || span_is(word, "off") || span_is(word, "false") ||
           error_set(error, "expected on, off, true or false");
}

static bool read_integer(const char *text, int64_t low, int64_t high, int64_t *value,
                         Error *error) {
    return number_parse(span_of(text), low, high, value) ||
           error_set(error, "expected a whole number from %" PRId64 " to %" PRId64, low, high);
}

static bool read_int(const char *text, int low, int *target, Error *error) {
    int64_t value;
    if (!read_integer(text, low, LARGEST_COUNT, &value, error))
        return false;
    *target = (int)value;
    return true;
}

bool value_count(const char *text, void *target, Error *error) {
    return read_int(text, 0, target, error);
}

bool value_positive(const char *text, void *target, Error *error) {
    return read_int(text, 1, target, error);
}

bool value_large(const char *text, void *target, Error *error) {
    return read_integer(text, 1, INT64_MAX, target, error);
}

bool value_unsigned(const char *text, void *target, Error *error) {
    return number_parse_unsigned(span_of(text), target) ||
           error_set(error, "expected a whole number from 0 to %" PRIu64, UINT64_MAX);
}

bool value_real(const char *text, void *target, Error *error) {
    char *end;
    double value = strtod(text, &end);
    *(double *)target = value;
    return (end != text && !*end && isfinite(value)) || error_set(error, "expected a number");
}

bool value_parse_seconds(Span text, int64_t *milliseconds) {
    static Pattern decimal = {.source = "^(\\d+\\.?\\d*|\\.\\d+)s?$"};
    if (!pattern_match(&decimal, text, NULL))
        return false;
    char *end;
    double seconds = strtod(text.start, &end);
    if (seconds > SECONDS_IN_A_YEAR)
        return false;
    *milliseconds = llround(seconds * 1000);
    return true;
}

bool value_seconds(const char *text, void *target, Error *error) {
    int64_t *milliseconds = target;
    return (value_parse_seconds(span_of(text), milliseconds) && *milliseconds > 0) ||
           error_set(error, "expected seconds, from 0.001 up to a year");
}

bool value_milliseconds(const char *text, void *target, Error *error) {
    return read_integer(text, 0, LARGEST_COUNT, target, error);
}

static const char *value_for(const Field *field, const char *word) {
    const char *rest = word_after(word, field->key);
    return rest ? word_after(rest, "=") : NULL;
}

Quote word_quote(const char *word) {
    static Pattern variable = {.source = "(?is)^(?:.*?\\W)?\?(?:env[^=]*+=|env\\.\\w++)"};
    Match match;
    return pattern_match(&variable, span_of(word), &match) ? quote_span(match.groups[0])
                                                           : quote(word);
}

bool fields_read_word(const char *flag, const Field *fields, const char *word, Error *error) {
    ForeignFlag foreign = foreign_flag_find(flag, word);
    if (foreign.known)
        return !foreign.advice || error_set(error, "%s: %s", word_quote(word).text, foreign.advice);
    for (const Field *field = fields; field->key; field++) {
        const char *value = value_for(field, word);
        if (value)
            return field->read(value, field->target, error) ||
                   error_prefix(error, "%s: ", word_quote(word).text);
    }
    error_set(error, "%s: %s", word_quote(word).text, fields->key ? "the keys are" : "no such key");
    for (const Field *field = fields; field->key; field++)
        error_set(error, "%s%s %s", error->message, field == fields ? "" : ",", field->key);
    return false;
}

static bool is_given(const Field *field, Arguments words) {
    for (int index = 0; index < words.count; index++)
        if (value_for(field, words.items[index]))
            return true;
    return false;
}

bool fields_check_required(const Field *fields, Arguments words, Error *error) {
    for (const Field *field = fields; field->key; field++)
        if (field->required && !is_given(field, words))
            return error_set(error, "%s= is missing", field->key);
    return true;
}
