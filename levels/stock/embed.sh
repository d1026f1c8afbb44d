#!/bin/sh
# Usage: embed.sh TABLE FOLDER FILE...
# Writes C source that holds the files in a table of that name, each under its path from FOLDER.
set -eu

table=$1
cd "$2"
shift 2

echo '#include "levels/stock/stock.h"'
echo "const stock_file ${table}[] = {"
for file; do
    size=$(wc -c <"$file")
    echo "{\"$file\", $size, (const uint8_t[]){"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '}},'
done
echo '{0}};'
