// What PyScript takes for Pyodide. The loader has started the real one already, so that the two
// load side by side.
export const loadPyodide = () => window.fracasLoader.python;
