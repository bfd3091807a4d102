# Reads the table of includes.sh, then a line "file PATH" for each file to check. It reads the #include lines as text,
# so it needs no build, and sees those for every platform.

/^#/ || NF == 0 { next }
$1 == "file" { files[++count] = $2; ours[$2]; next }
{
    allowed[$1] = allowed[$1] " " $1
    for (i = 2; i <= NF; i++) allowed[$1] = allowed[$1] " " ($i ~ /^@/ ? allowed[$i] : $i)
}

# Returns the path of one of our files, or else "<name>".
function resolve(name, from,    roots, n, i, path) {
    sub(/[^\/]*$/, "", from)
    n = split(from " include/ src/ apps/", roots, " ")
    for (i = 1; i <= n; i++) {
        path = roots[i] name
        while (sub(/\/(\.|[^\/.]+\/\.\.)\//, "/", path)) continue
        sub(/^[^\/.]+\/\.\.\//, "", path)
        if (path in ours) return path
    }
    return "<" name ">"
}

function read_includes(file,    line) {
    while ((getline line < file) > 0) {
        if (sub(/^[ \t]*#[ \t]*include[ \t]*["<]?/, "", line)) {
            sub(/["> \t].*/, "", line)
            includes[file] = includes[file] " " resolve(line, file)
        }
    }
    close(file)
}

function row_of(file,    row, best) {
    for (row in allowed) if (index(file, row) == 1 && length(row) > length(best)) best = row
    return best
}

function may_reach(row, header,    starts, n, i) {
    n = split("include/ " allowed["@c"] allowed[row], starts, " ")
    for (i = 1; i <= n; i++) {
        sub(/\/>$/, "/", starts[i])
        if (index(header, starts[i]) == 1) return 1
    }
    return 0
}

# `chain` is the way from the file being checked to `file`.
function walk(row, file, chain,    headers, n, i) {
    n = split(includes[file], headers, " ")
    for (i = 1; i <= n; i++) {
        if (headers[i] in seen) continue
        seen[headers[i]]
        if (may_reach(row, headers[i])) walk(row, headers[i], chain " -> " headers[i])
        else complain(chain " -> " headers[i] ": " row " may not reach this")
    }
}

function complain(message) {
    print message "; see scripts/includes.sh"
    failed = 1
}

END {
    for (f = 1; f <= count; f++) read_includes(files[f])
    for (f = 1; f <= count; f++) {
        split("", seen)
        if (row_of(files[f]) == "") complain(files[f] ": its folder has no row")
        else walk(row_of(files[f]), files[f], files[f])
    }
    exit failed
}
