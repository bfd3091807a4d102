# What zsh completes for each command; see help.awk.

function quoted(text) {
    return "'" replace(text, "'", "'\\''") "'"
}

function write_option(c, o, spelling,    text, value) {
    text = replace(replace(about[c, o], "]", "\\]"), ":", "\\:")
    if (takes[c, o] == "file") {
        value = ":file:_files"
    } else if (takes[c, o] == "value") {
        value = ":value:" (choices[c, o] == "" ? " " : "(" choices[c, o] ")")
    }
    put("        " quoted("*" spelling "[" text "]" value))
}

function write_command(c,    o) {
    put("commands+=(" quoted(command[c] ":" summary[c]) ")")
    put("if [[ $words[2] == " command[c] " ]]; then")
    put("    arguments=(")
    for (o = 1; o <= options[c]; o++) {
        write_option(c, o, "--" name[c, o] (takes[c, o] == "" ? "" : "="))
        if (letter[c, o] != "") {
            write_option(c, o, "-" letter[c, o] "+")
        }
    }
    if (actions[c] != "") {
        put("        " quoted("1:action:(" actions[c] ")"))
    }
    put("    )")
    put("fi")
}
