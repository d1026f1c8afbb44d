#!/bin/sh
# Usage: check-includes.sh FILE...
# Run at the root of the tree. It reads the includes of every C file there, and fails if:
#   - one of the files includes a header of a layer above its own;
#   - one of the files is outside sim/ and includes world_data.h, directly or not;
#   - the folder of one of the files is part of a cycle of folders that include each other.
set -eu

# From the bottom up. A folder may include its own row and the rows before it.
LAYERS='sim/number sim/schema sim/shape
sim/level sim/ground sim/water
sim/state
sim/query
sim/hull sim/people sim/rope sim/contact
sim/past
sim/command sim/step'

# Lines of `FILE:#include "HEADER"`.
list_includes() {
    for top in sim platform levels net server tools tests; do
        [ ! -d "$top" ] || grep -r --include='*.[ch]' --include='*.cpp' --exclude-dir=node_modules \
            '^#include "' "$top" || true
    done
}

list_includes | sort | LAYERS=$LAYERS CHECKED=$* awk -F '"' '
function complain(file, text) { print file ": " text; failed = 1 }
function folder_of(path) { sub("/[^/]*$", "", path); return path }
function layer_of(path, parts) { split(path, parts, "/"); return parts[1] "/" parts[2] }

function check_layer(file, header) {
    if (!(layer_of(file) in row)) {
        complain(file, layer_of(file) " is in no layer: add it to tools/build/check-includes.sh")
    } else if (layer_of(header) in row && row[layer_of(header)] > row[layer_of(file)]) {
        complain(file, "includes " header ", which is in a higher layer")
    }
}

# The shortest path from one node of a graph to another, as "a -> b -> c"; or "" if there is none.
function path_between(graph, from, to,    queue, path, first, last, steps, i, count) {
    path[queue[first = last = 1] = from] = from
    for (; first <= last; first++) {
        count = split(graph[queue[first]], steps, " ")
        for (i = 1; i <= count; i++) {
            if (steps[i] == to) return path[queue[first]] " -> " to
            if (!(steps[i] in path)) path[queue[++last] = steps[i]] = path[queue[first]] " -> " steps[i]
        }
    }
    return ""
}

# Names the cycle, with one include for each of its steps.
function check_cycle(folder,    cycle, steps, count, i) {
    count = split(cycle = path_between(folders, folder, folder), steps, " -> ")
    if (count > 0) complain(folder, "is in an include cycle: " cycle)
    for (i = 1; i < count; i++) {
        print "    " example[steps[i], steps[i + 1]]
        visited[steps[i]] = 1
    }
}

BEGIN {
    for (i = split(ENVIRON["LAYERS"], rows, "\n"); i > 0; i--) {
        for (j = split(rows[i], names, " "); j > 0; j--) row[names[j]] = i
    }
    file_count = split(ENVIRON["CHECKED"], files, " ")
    for (i = 1; i <= file_count; i++) checked[files[i]] = 1
}

{
    file = substr($1, 1, index($1, ":") - 1)
    header = $2 ~ "/" ? $2 : folder_of(file) "/" $2
    headers[file] = headers[file] " " header
    from = folder_of(file)
    to = folder_of(header)
    if (from != to && !((from, to) in example)) {
        example[from, to] = file " includes " header
        folders[from] = folders[from] " " to
    }
    if (file in checked && header ~ /\.\.\//) complain(file, "must name " header " from the root")
    if (file in checked && file ~ "^sim/") check_layer(file, header)
}

END {
    for (n = 1; n <= file_count; n++) {
        file = files[n]
        leak = file ~ "^sim/" ? "" : path_between(headers, file, "sim/state/world_data.h")
        if (leak != "") complain(file, "only sim/ may see inside a world: " leak)
        if (!(folder_of(file) in visited)) check_cycle(folder_of(file))
        visited[folder_of(file)] = 1
    }
    exit failed
}' >&2
