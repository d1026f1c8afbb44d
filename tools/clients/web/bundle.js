// Usage: node bundle.js page|module|node|tests|gauge OUT
// Bundles one of these into the folder OUT.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [what, outdir] = process.argv.slice(2);

const bundles = {
  page: () => ({
    entryPoints: ["main.ts", "style.css", "index.html", "icon.svg"].map((f) => here(`page/${f}`)),
    minify: true,
    sourcemap: true,
    sourcesContent: false,
  }),
  module: () => ({ entryPoints: { truewake: here("module/index.ts") } }),
  node: () => ({
    entryPoints: { "truewake-node": here("module/node/index.ts") },
    platform: "node",
    inject: [here("module/node/globals.js")],
    // `ws` is CommonJS, and requires Node's own modules.
    banner: {
      js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
    },
  }),
  gauge: () => ({
    entryPoints: ["tide_gauge.ts", "sound_booth.ts"].map((f) => here(`../../../tests/web/${f}`)),
  }),
  tests: () => ({
    entryPoints: readdirSync(here("../../../tests/web"))
      .filter((name) => /\.(test|bench)\.ts$/.test(name))
      .map((name) => here(`../../../tests/web/${name}`)),
    platform: "node",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["playwright-core", "draco3d"],
    sourcemap: "inline",
  }),
};

buildSync({
  outdir,
  bundle: true,
  format: "esm",
  target: "es2022",
  tsconfigRaw: {},
  alias: { truewake: here("module/index.ts") },
  nodePaths: [here("node_modules")],
  loader: { ".glsl": "text", ".html": "copy", ".svg": "copy" },
  logLevel: "warning",
  ...bundles[what](),
});
