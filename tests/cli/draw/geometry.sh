# shellcheck shell=sh
# Measures what Graphviz makes of a diagram. All lengths are in points.

# measured FILE.dot: lays it out, and prints a line of tab-separated fields for each thing seen.
# It fails if Graphviz says anything but that it lacks a font.
measured() {
    dot -Txdot "$1" >laid-out 2>warnings || { cat warnings >&2 && return 1; }
    ! grep -v -i -e font -e '^$' warnings >&2 || return
    # shellcheck disable=SC2016
    gvpr -q '
        BEGIN { graph_t found[int], inner; int count, at; }
        BEG_G {
            printf("page\t%s\n", $G.bb);
            for (found[count++] = $G; at < count; at++) {
                for (inner = fstsubg(found[at]); inner; inner = nxtsubg(inner)) {
                    if (inner.name == "cluster*") {
                        printf("cluster\t%s\t%s\n", inner.name, inner.bb);
                        found[count++] = inner;
                    }
                }
            }
        }
        N [class == "transition*"] { printf("label\t%s\t%s\n", name, pos); }
        E [style != "invis"] {
            printf("edge\t%s\t%s\t%s\t%s\t%s\t%s\n", tail.name, head.name, ltail, lhead, pos, _ldraw_);
        }' laid-out
}

# faults: reads what `measured` prints, and prints a line for each arrow that is hard to read.
# An arrow's head is 7 long, and its line must be longer.
faults() {
    awk -F '\t' -v shortest=8 -v farthest=30 '
        function gap(value, low, high) {
            return value < low ? low - value : value > high ? value - high : 0
        }
        function distance(x, y, box) {
            return sqrt(gap(x, box[1], box[3]) ^ 2 + gap(y, box[2], box[4]) ^ 2)
        }
        # Whether a point is in the frame of a cluster, and at least `depth` from its border.
        function inside(x, y, cluster, depth,    box) {
            split(frames[cluster], box, ",")
            return x > box[1] + depth && x < box[3] - depth && y > box[2] + depth && y < box[4] - depth
        }
        function fault(what) { print $2 " -> " $3 ": " what }

        # Fills xs and ys with points along the edge, and sets the two tips.
        function follow(    words, count, i, n, p, px, py, tips, t, u) {
            count = split($6, words, " ")
            for (i = 1; i <= count; i++) {
                if (split(words[i], p, ",") == 3) {
                    tips[p[1] "x"] = p[2]; tips[p[1] "y"] = p[3]
                } else {
                    px[++n] = p[1]; py[n] = p[2]
                }
            }
            points = 0
            for (i = 1; i + 3 <= n; i += 3) {
                for (t = 0; t <= 1; t += 1 / 32) {
                    u = 1 - t
                    xs[++points] = u^3 * px[i] + 3*u*u*t * px[i+1] + 3*u*t*t * px[i+2] + t^3 * px[i+3]
                    ys[points] = u^3 * py[i] + 3*u*u*t * py[i+1] + 3*u*t*t * py[i+2] + t^3 * py[i+3]
                }
            }
            start_x = "sx" in tips ? tips["sx"] : px[1]; start_y = "sy" in tips ? tips["sy"] : py[1]
            end_x = "ex" in tips ? tips["ex"] : px[n]; end_y = "ey" in tips ? tips["ey"] : py[n]
        }

        # Fills `label` with the box around the texts of the edge; false if it has none.
        function read_label(    rest, text, left, found) {
            for (rest = $7; match(rest, / T [-0-9.]+ [-0-9.]+ -?[01] [0-9.]+ /); found = 1) {
                split(substr(rest, RSTART, RLENGTH), text, " ")
                rest = substr(rest, RSTART + RLENGTH)
                left = text[2] - text[5] * (text[4] + 1) / 2
                if (!found || left < label[1]) label[1] = left
                if (!found || text[3] < label[2]) label[2] = text[3] + 0
                if (!found || left + text[5] > label[3]) label[3] = left + text[5]
                if (!found || text[3] + 10 > label[4]) label[4] = text[3] + 10
            }
            return found
        }

        function check_end(cluster, x, y, other) {
            if (cluster == "") return
            if (!inside(x, y, cluster, -4) || inside(x, y, cluster, 4)) fault("it misses " cluster)
            if (other in labels && split(labels[other], at, ",") && inside(at[1], at[2], cluster, 0))
                fault("its label is in " cluster)
            if (labelled && inside((label[1] + label[3]) / 2, (label[2] + label[4]) / 2, cluster, 0))
                fault("its label is in " cluster)
        }

        $1 == "cluster" { frames[$2] = $3 }
        $1 == "label" { labels[$2] = $3 }
        $1 == "edge" { edges[++edge_count] = $0 }
        END {
            for (e = 1; e <= edge_count; e++) {
                $0 = edges[e]
                follow()
                labelled = read_label()
                length_ = 0
                nearest = 1e9
                for (i = 1; i <= points; i++) {
                    if (i > 1) length_ += sqrt((xs[i] - xs[i-1]) ^ 2 + (ys[i] - ys[i-1]) ^ 2)
                    if (labelled && distance(xs[i], ys[i], label) < nearest)
                        nearest = distance(xs[i], ys[i], label)
                }
                if (length_ < shortest) fault("its line is only " int(length_) " long")
                if (labelled && nearest > farthest) fault("its label is " int(nearest) " away")
                check_end($4, start_x, start_y, $3)
                check_end($5, end_x, end_y, $2)
            }
            if (!edge_count) print "there are no arrows"
        }'
}

# aspect: reads what `measured` prints, and prints the long side of the page in tenths of the short.
aspect() {
    awk -F '[\t,]' '$1 == "page" { print int(10 * ($4 > $5 ? $4 / $5 : $5 / $4)) }'
}
