#include "tools/match/settings/foreign_flags.h"

#include "src/base/pattern.h"

#include <stdio.h>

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
