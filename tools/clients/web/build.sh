#!/bin/sh
# Usage: build.sh BUILD prepare|page|npm
# Makes the page, where the server finds it, or the npm package. `prepare` only fetches the npm
# packages and writes module/abi.ts from the C headers, as both of those do first.
set -eu

build=$1
web=tools/clients/web

if [ -z "$(find $web/node_modules/.package-lock.json -newer $web/package-lock.json 2>/dev/null)" ]; then
    (cd $web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
fi
abi=$(clang -Inet/include -fsyntax-only -Xclang -ast-dump=json $web/wasm/extras.h | node $web/wasm/bind.js)
[ "$abi" = "$(cat $web/module/abi.ts 2>/dev/null)" ] || printf '%s\n' "$abi" >$web/module/abi.ts
[ "$2" != prepare ] || exit 0

tools/build/build.sh $web/wasm "$build/wasm" "--toolchain=$PWD/tools/build/toolchains/wasm32.cmake"

if [ "$2" = page ]; then
    node $web/bundle.js page "$build/web"
    cp "$build/wasm/truewake.wasm" "$build/web"
    draco=$web/node_modules/three/examples/jsm/libs/draco/gltf
    cp $draco/draco_wasm_wrapper.js $draco/draco_decoder.wasm "$build/web"
    gzip -9kfn "$build"/web/*.js "$build"/web/*.wasm
else
    node $web/bundle.js module "$build/npm"
    node $web/bundle.js node "$build/npm"
    cp "$build/wasm/truewake.wasm" $web/module/package.json $web/module/README.md "$build/npm"
    for bundled in fzstd ws; do cp $web/node_modules/$bundled/LICENSE "$build/npm/LICENSE.$bundled"; done
    $web/node_modules/.bin/tsc -p $web/module --outDir "$build/npm/types"
    package=$(cd "$build/npm" && npm pack --loglevel=error --pack-destination ..)
    echo "$build/$package"
fi
