// Writes small glTF files: an open box of one colour, plain or packed by Draco's own encoder.
import draco3d from "draco3d";
import { BoxGeometry } from "three";

const [FLOAT, UNSIGNED_INT] = [5126, 5125];

const box = new BoxGeometry(2.4, 2, 6).translate(0, 0.8, 0);
const positions = Float32Array.from(box.attributes.position.array);
/** Without its lid, which is the third face. */
const indices = Uint32Array.from(box.index?.array ?? []).filter((_, i) => i < 12 || i >= 18);

function chunk(type: string, data: Buffer, padding: string): Buffer {
  const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, padding)]);
  return Buffer.concat([
    Buffer.from(Uint32Array.of(padded.length).buffer),
    Buffer.from(type),
    padded,
  ]);
}

function glbOf(json: object, data: Buffer): Buffer {
  const whole = { buffers: [{ byteLength: data.length }], ...json };
  const chunks = [
    chunk("JSON", Buffer.from(JSON.stringify(whole)), " "),
    chunk("BIN\0", data, "\0"),
  ];
  const size = 12 + chunks[0].length + chunks[1].length;
  return Buffer.concat([
    Buffer.from("glTF"),
    Buffer.from(Uint32Array.of(2, size).buffer),
    ...chunks,
  ]);
}

function describe(colour: number[], views: object[], primitive: object = {}) {
  const bounds = { min: [-1.2, -0.2, -3], max: [1.2, 1.8, 3] };
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0, ...primitive }] },
    ],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [...colour, 1] }, doubleSided: true }],
    accessors: [
      { ...views[0], componentType: FLOAT, type: "VEC3", count: positions.length / 3, ...bounds },
      { ...views[1], componentType: UNSIGNED_INT, type: "SCALAR", count: indices.length },
    ],
  };
}

/** `changes` replace parts of its JSON. */
export function plainBox(colour: number[], changes: object = {}): Buffer {
  const bufferViews = [
    { buffer: 0, byteLength: positions.byteLength },
    { buffer: 0, byteOffset: positions.byteLength, byteLength: indices.byteLength },
  ];
  return glbOf(
    { ...describe(colour, [{ bufferView: 0 }, { bufferView: 1 }]), bufferViews, ...changes },
    Buffer.concat([Buffer.from(positions.buffer), Buffer.from(indices.buffer)]),
  );
}

export async function dracoBox(colour: number[]): Promise<Buffer> {
  const draco = await draco3d.createEncoderModule();
  const [builder, mesh, out] = [
    new draco.MeshBuilder(),
    new draco.Mesh(),
    new draco.DracoInt8Array(),
  ];
  builder.AddFacesToMesh(mesh, indices.length / 3, indices);
  const id = builder.AddFloatAttribute(mesh, draco.POSITION, positions.length / 3, 3, positions);
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, out);
  const name = "KHR_draco_mesh_compression";
  const extensions = { [name]: { bufferView: 0, attributes: { POSITION: id } } };
  return glbOf(
    {
      ...describe(colour, [], { extensions }),
      bufferViews: [{ buffer: 0, byteLength: length }],
      extensionsUsed: [name],
      extensionsRequired: [name],
    },
    Buffer.from(Array.from({ length }, (_, i) => out.GetValue(i))),
  );
}
