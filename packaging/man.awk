# usage: PROGRAM --help | awk -v name=PROGRAM -v version=VERSION -v others=... -f packaging/man.awk
# Makes a man page from a help text that is laid out as src/base/flags.h says.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text ~ /^\./ ? "\\&" text : text
}

function put(line) {
    body = body line "\n"
}

function section(title) {
    put(".SH \"" toupper(escape(title)) "\"")
    state = "heading"
}

function trim(text) {
    sub(/^ +/, "", text)
    return text
}

NR == 1 { sub(/^[Uu]sage:/, " ") }

!described && /^ / {
    synopsis = synopsis escape(trim($0)) "\n"
    next
}

!described {
    described = 1
    section("Description")
}

/^$/ {
    if (state != "heading") state = "gap"
    next
}

/^Exit status:/ {
    section("Exit status")
    sub(/^Exit status: */, "")
    if ($0 == "") next
}

/^[^ ].*:$/ && state != "text" && length($0) < 30 {
    section(substr($0, 1, length($0) - 1))
    next
}

/^  [^ ]/ {
    entry = substr($0, 3)
    gap = index(entry, "  ")
    put(".TP")
    put("\\fB" escape(gap ? substr(entry, 1, gap - 1) : entry) "\\fR")
    if (gap) put(escape(trim(substr(entry, gap))))
    state = "entry"
    next
}

/^ / {
    put(escape(trim($0)))
    next
}

{
    if (state == "gap" || state == "entry") put(".PP")
    put(escape($0))
    state = "text"
    if (summary !~ /[.:]( |$)/) summary = summary (summary == "" ? "" : " ") $0
}

END {
    sub(/[.:]( .*)?$/, "", summary)
    print ".TH " escape(toupper(name)) " 1 \"\" \"Marengo " version "\""
    print ".SH NAME\n" escape(name) " \\- " escape(tolower(substr(summary, 1, 1)) substr(summary, 2))
    printf ".SH SYNOPSIS\n.nf\n%s.fi\n%s.SH \"SEE ALSO\"\n", synopsis, body
    count = split(others, other, " ")
    for (i = 1; i <= count; i++) print ".BR " escape(other[i]) " (1)" (i < count ? "," : "")
    print ".PP\nThe manual is in \\fIshare/doc/marengo\\fR, under the prefix of the installation."
}
