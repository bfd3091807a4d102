# Reads a disassembly of kernels, and fails if an inner loop of fused multiply-adds keeps a vector on the stack.
# Such a loop is a backward branch with no other branch inside it, and no division, which marks an activation.

function number(hex,    i, value) {
    value = 0
    for (i = 1; i <= length(hex); i++) {
        value = value * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
    }
    return value
}

function check_loop(start,    i, products, spills) {
    for (i = count - 1; i > 0 && address[i] >= start; i--) {
        if (branches[i] || text[i] ~ /div/) {
            return
        }
        products += text[i] ~ /fmla|vfmadd/
        spills += text[i] ~ /[ \t]q[0-9]+,.*\[sp/ || (text[i] ~ /%[yz]mm/ && text[i] ~ /\(%rsp\)/)
    }
    loops += products > 0
    if (products > 0 && spills > 0) {
        printf "%s %s a loop of %d multiply-adds spills at %x\n", file, name, products, start
        failed = 1
    }
}

/file format/ {
    file = $1
    sub(/.*\//, "", file)
}

/^[0-9a-f]+ <.*>:$/ {
    name = $2
    count = 0
}

/^ *[0-9a-f]+:/ {
    address[++count] = number(substr($1, 1, length($1) - 1))
    text[count] = $0
    branches[count] = $2 ~ /^(b|b\..*|[ct]bn?z|ret|j[a-z]+)$/
    if (branches[count] && match($0, /[0-9a-f]+ </)) {
        target = number(substr($0, RSTART, RLENGTH - 2))
        if (target < address[count]) {
            check_loop(target)
        }
    }
}

END {
    printf "%d inner loops checked\n", loops
    exit failed || loops == 0
}
