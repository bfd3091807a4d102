# Reads the --help of the command $TONEWRIGHT, then copies a template to $OUTPUT. A second script supplies
# write_command(c), which is called for each command in place of the template's line @EACH_COMMAND@.
#
# Command c, from 1 to `commands`, has command[c], summary[c], usage[c], actions[c] (the words that may come first),
# and the lines of its help in line[c, 1..lines[c]].
# Its option o, from 1 to options[c], has name[c, o] and letter[c, o] (without dashes), about[c, o],
# takes[c, o] ("", "file" or "value") and choices[c, o] (the values that its text lists).

function put(text) {
    print text > ENVIRON["OUTPUT"]
}

function replace(text, old, new,    at, done) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

# Puts what the command prints into printed[], and returns how many lines that is.
function run(arguments,    call, count, text) {
    call = "\"$TONEWRIGHT\" " arguments
    while ((call | getline text) > 0) {
        printed[++count] = text
    }
    if (close(call) != 0 || count == 0) {
        print "\"tonewright " arguments "\" failed" > "/dev/stderr"
        exit 1
    }
    return count
}

# Splits an indented row of a table into `term` and `meaning`. Only one space may follow a long option and its value.
function split_row(text,    end) {
    sub(/^ +/, "", text)
    end = length(text)
    if (text ~ /^-/ && match(text, /^(-[-a-z0-9]+( [A-Z0-9][A-Z0-9.=]*)?, )*-[-a-z0-9]+( [A-Z0-9][A-Z0-9.=]*)?( |$)/)) {
        end = RLENGTH
    } else if (match(text, /  /)) {
        end = RSTART
    }
    term = substr(text, 1, end)
    meaning = substr(text, end + 1)
    sub(/ +$/, "", term)
    sub(/^ +/, "", meaning)
}

# Returns the words of a list such as "raw (the default), normalized or calibrated". Without a default it is mere prose.
function listed_in(text) {
    if (text !~ /the default/) {
        return ""
    }
    gsub(/ \([^)]*\)/, "", text)
    if (!match(text, /([-a-z0-9]+, )*[-a-z0-9]+,? or [-a-z0-9]+/)) {
        return ""
    }
    text = substr(text, RSTART, RLENGTH)
    gsub(/,? or |, /, " ", text)
    return text
}

# A row may hold several options, and a letter belongs to the option after it.
function add_options(c,    spellings, count, i, words, short, o) {
    count = split(term, spellings, ", ")
    for (i = 1; i <= count; i++) {
        split(spellings[i], words, " ")
        if (words[1] !~ /^--/) {
            short = substr(words[1], 2)
            continue
        }
        o = ++options[c]
        name[c, o] = substr(words[1], 3)
        letter[c, o] = short
        about[c, o] = meaning
        takes[c, o] = words[2] == "" ? "" : words[2] ~ /^(FILE|FOLDER|MODEL|BANK|OTHER|OUT)/ ? "file" : "value"
        choices[c, o] = takes[c, o] == "value" ? listed_in(meaning) : ""
        short = ""
    }
}

# Returns the lines of a command's help in line[c, ...], with each row that runs on joined into one.
function read_lines(c,    count, i, text) {
    count = run(command[c] " --help")
    usage[c] = printed[1]
    sub(/^Usage: /, "", usage[c])
    for (i = 3; i <= count; i++) {
        text = printed[i]
        if (sub(/^    +/, " ", text)) {
            line[c, lines[c]] = line[c, lines[c]] text
        } else {
            line[c, ++lines[c]] = text
        }
    }
}

function read_command(c,    i, heading, words) {
    read_lines(c)
    for (i = 1; i <= lines[c]; i++) {
        if (line[c, i] ~ /^[^ ].*:$/) {
            heading = line[c, i]
        } else if (line[c, i] ~ /^  -/) {
            split_row(line[c, i])
            add_options(c)
        } else if (line[c, i] ~ /^  [a-z]/ && heading == "" && usage[c] ~ / ACTION /) {
            split(line[c, i], words, " ")
            actions[c] = actions[c] (actions[c] == "" ? "" : " ") words[1]
            add_options_of_action(c, line[c, i])
        }
    }
    term = "--help"
    meaning = "describe this command"
    add_options(c)
}

# An option that only one action takes may be shown in that action's row alone.
function add_options_of_action(c, row,    i) {
    split_row(row)
    if (!match(term, /--[-a-z]+ [A-Z]+/)) {
        return
    }
    term = substr(term, RSTART, RLENGTH)
    for (i = 1; i <= lines[c]; i++) {
        if (line[c, i] ~ /^  -/ && index(line[c, i], substr(term, 1, index(term, " "))) > 0) {
            return
        }
    }
    add_options(c)
}

function read_overview(    count, i, heading) {
    count = run("--help")
    for (i = 3; i <= count; i++) {
        if (printed[i] ~ /^[^ ].*:$/) {
            heading = printed[i]
        } else if (heading == "" && printed[i] != "") {
            description = description (description == "" ? "" : "\n") printed[i]
        } else if (heading == "Commands:" && match(printed[i], /^  [-a-z]+ +/)) {
            summary[++commands] = substr(printed[i], RLENGTH + 1)
            command[commands] = replace(substr(printed[i], 1, RLENGTH), " ", "")
            command_names = command_names (commands > 1 ? " " : "") command[commands]
        }
    }
}

BEGIN {
    run("--version")
    version = printed[1]
    read_overview()
    for (each = 1; each <= commands; each++) {
        read_command(each)
    }
}

/@EACH_COMMAND@/ {
    for (each = 1; each <= commands; each++) {
        write_command(each)
    }
    next
}

{
    put(replace(replace(replace($0, "@COMMANDS@", command_names), "@VERSION@", version), "@DESCRIPTION@", description))
}
