#!/bin/sh
# Usage: embed.sh FOLDER FILE...
# Writes C source that holds the files, each under its path from FOLDER.
set -eu

cd "$1"
shift

echo '#include "levels/stock/stock.h"'
echo 'const stock_file stock_files[] = {'
for file; do
    size=$(wc -c <"$file")
    echo "{\"$file\", $size, (const uint8_t[]){"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '}},'
done
echo '{0}};'
