# One section of the man page for each command; see help.awk.

function roff(text) {
    text = replace(replace(replace(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
    return text ~ /^\./ ? "\\&" text : text
}

function write_command(c,    i, text, starts_paragraph) {
    put(".SS " command[c])
    put("\\fB" roff(usage[c]) "\\fR")
    starts_paragraph = 1
    for (i = 1; i <= lines[c]; i++) {
        text = line[c, i]
        if (text ~ /^  tonewright /) {
            put(".IP\n\\fB" roff(substr(text, 3)) "\\fR")
        } else if (text ~ /^  /) {
            split_row(text)
            put(".TP\n\\fB" roff(term) "\\fR\n" (meaning == "" ? "\\&" : roff(meaning)))
        } else if (text != "") {
            put((starts_paragraph ? ".PP\n" : "") roff(text))
        }
        starts_paragraph = text !~ /^[^ ]/
    }
}
