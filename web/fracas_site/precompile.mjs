// Deno runs this in a scratch folder that holds Pyodide, precompile.py and sources.zip.
import { loadPyodide } from "./pyodide.mjs";

// Tracebacks keep their lines and lose their columns, which would be much of the download.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ indexURL: Deno.cwd(), env });
python.FS.writeFile("precompile.py", Deno.readFileSync("precompile.py"));
python.FS.writeFile("sources.zip", Deno.readFileSync("sources.zip"));
try {
  python.pyimport("precompile").main("sources.zip", "compiled.zip");
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
Deno.writeFileSync("out/compiled.zip", python.FS.readFile("compiled.zip"));
