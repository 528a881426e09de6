// Deno runs this in a scratch folder. Zstandard makes bytecode a quarter smaller than gzip does,
// and Python has no compressor for it before 3.14.
import { constants, zstdCompressSync } from "node:zlib";

const params = { [constants.ZSTD_c_compressionLevel]: 19 };
for (const { name } of Deno.readDirSync("in")) {
  const data = Deno.readFileSync(`in/${name}`);
  Deno.writeFileSync(`out/${name}`, zstdCompressSync(data, { params, pledgedSrcSize: data.length }));
}
