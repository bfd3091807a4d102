# Reads the inner loops that loops.awk found, and fails if one keeps a vector on the stack.

/LLVM-MCA-BEGIN/ {
    place = sprintf("%s: %s: a loop of %d multiply-adds spills at %s", $3, $4, $6, $5)
    stack = "(" $7 ")"
    loops++
}

place != "" && ($0 ~ "[ \t]q[0-9]+,.*\\[" stack || (/%[yz]mm/ && $0 ~ "\\(%r" stack)) {
    print place
    place = ""
    failed = 1
}

END {
    printf "%d inner loops checked\n", loops
    exit failed || loops == 0
}
