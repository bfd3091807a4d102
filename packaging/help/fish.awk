# What fish completes for each command; see help.awk.

function quoted(text) {
    return "'" replace(replace(text, "\\", "\\\\"), "'", "\\'") "'"
}

function write_command(c,    o, rule) {
    put("")
    put("complete -c tonewright -n '__tonewright_follows; or __tonewright_follows help' -f -a " command[c] \
        " -d " quoted(summary[c]))
    if (actions[c] != "") {
        put("complete -c tonewright -n '__tonewright_follows " command[c] "' -f -a " quoted(actions[c]))
    }
    for (o = 1; o <= options[c]; o++) {
        rule = "complete -c tonewright -n '__tonewright_runs " command[c] "' -l " name[c, o]
        rule = rule (letter[c, o] == "" ? "" : " -s " letter[c, o])
        rule = rule (takes[c, o] == "file" ? " -r" : takes[c, o] == "value" ? " -x" : "")
        rule = rule (choices[c, o] == "" ? "" : " -a " quoted(choices[c, o]))
        put(rule " -d " quoted(about[c, o]))
    }
}
