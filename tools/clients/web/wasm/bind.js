// Turns clang's syntax tree of extras.h, on standard input, into TypeScript: the constants, the
// layout of each struct on wasm32, and the signature of each call. So no offset is ever typed.
import { readFileSync } from "node:fs";

const SCALARS = {
  char: ["text", 1],
  int32_t: ["i32", 4],
  uint32_t: ["u32", 4],
  uint64_t: ["u64", 8],
  double: ["f64", 8],
  "const char *": ["string", 4],
  "const void *": ["u32", 4],
};

const nodes = JSON.parse(readFileSync(0, "utf8")).inner;
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const ours = (kind) => nodes.filter((node) => node.kind === kind && node.name?.startsWith("tw_"));
const aliases = new Map(ours("TypedefDecl").map((node) => [node.name, node.type.qualType]));
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const roundUp = (offset, unit) => Math.ceil(offset / unit) * unit;

function constantValue(node) {
  return node.kind === "ConstantExpr" ? node.value : constantValue(node.inner[0]);
}

function describeField(node) {
  const [base, ...extents] = node.type.qualType.split(/\s*\[/);
  const scalar = SCALARS[aliases.get(base) ?? base];
  if (scalar === undefined) {
    throw new Error(`${node.name}: no binding for the type ${base}`);
  }
  const [form, width] = scalar;
  const count = extents.reduce((product, extent) => product * Number.parseInt(extent, 10), 1);
  const list = count <= 4 ? `[${Array(count).fill("number").join(", ")}]` : "number[]";
  const type = form === "text" || form === "string" ? "string" : count > 1 ? list : "number";
  return { name: camel(node.name), form, width, count, type };
}

function bindStruct(node) {
  const name = camel(node.name.slice("tw".length));
  const fields = children(node, "FieldDecl").map(describeField);
  let end = 0;
  for (const field of fields) {
    field.offset = roundUp(end, field.width);
    end = field.offset + field.width * field.count;
  }
  const size = roundUp(end, Math.max(...fields.map((field) => field.width)));
  const used = fields.filter((field) => !field.name.startsWith("reserved"));
  const rows = used.map((field) => [field.name, field.offset, field.form, field.count]);
  return `export interface ${name} {
${used.map((field) => `  ${field.name}: ${field.type};`).join("\n")}
}
export const ${name}: Layout<${name}> = { size: ${size}, fields: ${JSON.stringify(rows)} };`;
}

function bindCall(node) {
  const typeOf = (c) => (/^u?int64_t ?(\(|$)/.test(c) ? "bigint" : "number");
  const parameters = children(node, "ParmVarDecl").map(
    (parameter) => `${camel(parameter.name)}: ${typeOf(parameter.type.qualType)}`,
  );
  const result = node.type.qualType.startsWith("void (") ? "void" : typeOf(node.type.qualType);
  return `  ${node.name}(${parameters.join(", ")}): ${result};`;
}

const constants = nodes
  .flatMap((node) => children(node, "EnumConstantDecl"))
  .filter((node) => node.name.startsWith("TW_"))
  .map((node) => `  ${node.name.slice("TW_".length)}: ${constantValue(node)},`);
const structs = ours("RecordDecl").filter((node) => node.completeDefinition);

console.log(`// Made by wasm/bind.js from the C headers, which say what each name means.
import type { Layout } from "./core.js";

export const TW = {
${constants.join("\n")}
} as const;

${structs.map(bindStruct).join("\n\n")}

export interface Calls {
${ours("FunctionDecl").map(bindCall).join("\n")}
}`);
