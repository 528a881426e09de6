// Starts Python from its bundles. The build puts this above loader.js, and above worker.js.

// A tar is a 512-byte header before each file. Python's tarfile would cost more than the imports.
function fracasUntar(FS, bytes) {
  const folders = new Set();
  const decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(bytes.subarray(at, at + length)).split("\0", 1)[0];
  for (let at = 0; bytes[at]; ) {
    const path = `/${field(at + 345, 155)}/${field(at, 100)}`;
    const size = parseInt(field(at + 124, 12), 8);
    at += 512;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / 512) * 512;
  }
}

// `archives` is called once the file system is there, and promises the tars to unpack.
async function fracasPython(indexURL, archives) {
  // Where it can, Pyodide runs each task on a stack of its own, which only run_sync needs. Chromium
  // samples allocations in some tabs, and the trace that it takes can run off such a stack and crash.
  delete WebAssembly.Suspending;
  const large = import(`${indexURL}pyodide.asm.mjs`);
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return loadPyodide({
    indexURL,
    createPyodideModule: async (settings) => (await large).default(settings),
    env: { PYTHONPATH: "/lib/stdlib", PYDANTIC_DISABLE_PLUGINS: "1" },
    stderr: (line) => console.error(line),
    async fsInit(FS) {
      for (const archive of await archives()) fracasUntar(FS, archive);
    },
  });
}
