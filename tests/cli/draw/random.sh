# shellcheck shell=sh
# random_states SEED: prints the states of a sound chart, the same with every awk. They are called
# s1, s2 and so on, and there are at least four.
random_states() {
    awk -v seed="$1" -v q="'" '
        function below(limit) {
            seed = seed * 16807 % 2147483647
            return int(seed / 7) % limit
        }
        function attribute(name, value) { return " " name "=" q value q }
        function event() { return substr("a_long_name_for_an_event", 1, 1 + below(22)) below(9) }

        function sibling(state,    other, tries) {
            for (tries = 0; tries < 20; tries++)
                if (parent[other = 1 + below(count)] == parent[state] && other != state) break
            return other
        }
        function transition(state,    target, how, move) {
            target = below(4) ? sibling(state) : 1 + below(count)
            how = below(14)
            move = attribute("target", "s" target)
            if (how == 0) move = ""
            if (how == 1) move = attribute("hpsm:op", "pop")
            if (how == 2 && tag[parent[target]] != "parallel") move = move attribute("hpsm:op", "push")
            print "<transition" attribute("event", event()) move ">"
            if (!below(5)) print "<raise" attribute("event", event()) "/>"
            print "</transition>"
        }
        function write(state,    child, left) {
            if (state) print "<" tag[state] attribute("id", "s" state) ">"
            if (state && !below(4)) print "<onentry><log" attribute("label", event()) "/></onentry>"
            if (state && tag[parent[state]] != "parallel" || !below(6))
                for (left = below(4); left > 0; left--) transition(state)
            for (child = 1; child <= count; child++) if (parent[child] == state) write(child)
            if (tag[state] == "state" && children[state] && !below(6)) print "<history/>"
            if (state) print "</" tag[state] ">"
        }
        BEGIN {
            for (i = 0; i < 5; i++) below(2)
            count = 4 + below(26)
            for (state = 1; state <= count; state++) {
                parent[state] = below(3) ? below(1 + int(state / 2)) : parent[state - 1] + 0
                children[parent[state]]++
            }
            for (state = 1; state <= count; state++)
                tag[state] = children[state] > 1 && !below(4) ? "parallel" : "state"
            write(0)
        }'
}
