# Reads a disassembly of kernels, and prints each inner loop of fused multiply-adds as a region of llvm-mca's input.
# Such a loop is a backward branch with no other branch inside it, and no division, which marks an activation.
# Its name is the file, the function, the address, the count of multiply-adds and the registers that point to the stack.

function number(hex,    i, value) {
    value = 0
    for (i = 1; i <= length(hex); i++) {
        value = value * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
    }
    return value
}

function print_loop(start,    i, products) {
    for (i = count - 1; i > 0 && address[i] >= start; i--) {
        if (branches[i] || text[i] ~ /div/) {
            return
        }
        products += text[i] ~ /fmla|vfmadd/
    }
    if (products > 0) {
        printf "# LLVM-MCA-BEGIN %s %s %x %d %s\n", file, name, start, products, stack
        while (++i <= count) {
            print text[i]
        }
        print "# LLVM-MCA-END"
    }
}

/file format/ {
    file = $1
    gsub(/.*\/|:/, "", file)
}

/^[0-9a-f]+ <.*>:$/ {
    name = $2
    gsub(/[<>:]/, "", name)
    count = 0
    stack = "sp"
}

/mov +%rsp,%rbp/ { stack = "sp|bp" }
/(mov|add)[ \t]+x29, sp/ { stack = "sp|x29" }

/^ *[0-9a-f]+:/ {
    address[++count] = number(substr($1, 1, length($1) - 1))
    branches[count] = $2 ~ /^(b|b\..*|[ct]bn?z|ret|j[a-z]+)$/
    text[count] = substr($0, index($0, ":") + 1)
    if (branches[count] && match(text[count], /[0-9a-f]+ </)) {
        target = number(substr(text[count], RSTART, RLENGTH - 2))
        text[count] = substr(text[count], 1, RSTART - 1) "."
        if (target < address[count]) {
            print_loop(target)
        }
    }
}
