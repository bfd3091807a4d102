# What bash completes for each command; see help.awk.

function write_command(c,    o, spellings, all) {
    put("    " command[c] ")")
    for (o = 1; o <= options[c]; o++) {
        all = all " --" name[c, o]
        spellings = "--" name[c, o] (letter[c, o] == "" ? "" : " | -" letter[c, o])
        if (takes[c, o] != "") {
            put("        case $option in " spellings ") takes=" takes[c, o] " choices='" choices[c, o] "' ;; esac")
        }
    }
    put("        options='" substr(all, 2) "' actions='" actions[c] "'")
    put("        ;;")
}
