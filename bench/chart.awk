# Draws the speed table of the performance page as an SVG image. The page has the command.

BEGIN {
    FS = " *\\| *"
    split("Tonewright,NeuralAmpModelerCore,NeuralAudio,NeuralAmpModeler-rs", engines, ",")
    split("#d55e00,#0072b2,#56b4e9,#8c8c8c", colours, ",")
    split("0,115,300,420", legend_at, ",")
    left = 130
    top = 66
    per_unit = 590 / 9
    row_height = 50
}

/^\| Model \| Tonewright/ { in_table = 1; next }
in_table && /^\|-/ { next }
in_table && !/^\|/ { in_table = 0 }
in_table {
    names[++rows] = $2
    for (engine = 1; engine <= 4; engine++) {
        times[rows, engine] = $(2 + engine) / $3
    }
}

END {
    bottom = top + rows * row_height
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 740 %d\" font-family=\"sans-serif\" font-size=\"13\">\n", bottom + 30
    print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
    printf "<text x=\"%d\" y=\"24\" font-size=\"15\" font-weight=\"bold\">CPU time, as a multiple of Tonewright's (shorter is better)</text>\n", left
    for (engine = 1; engine <= 4; engine++) {
        x = left + legend_at[engine]
        printf "<rect x=\"%d\" y=\"39\" width=\"11\" height=\"11\" fill=\"%s\"/><text x=\"%d\" y=\"49\">%s</text>\n", x, colours[engine], x + 16, engines[engine]
    }
    for (unit = 0; unit <= 9; unit++) {
        x = left + unit * per_unit
        printf "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/><text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%d×</text>\n", x, top - 4, bottom, x, bottom + 18, unit
    }
    for (row = 1; row <= rows; row++) {
        y = top + (row - 1) * row_height
        printf "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", left - 10, y + 24, names[row]
        for (engine = 1; engine <= 4; engine++) {
            printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"9\" fill=\"%s\"/>\n", left, y + (engine - 1) * 10, times[row, engine] * per_unit, colours[engine]
        }
    }
    print "</svg>"
}
