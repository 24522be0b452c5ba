// node compile.mjs PYODIDE FOLDER
// Compiles the folder's 0.py, 1.py and so on, under the names that its names.json lists.
import process from "node:process";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(runtime);
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/compiling", folder);

// To be small, the bytecode has no docstrings, and knows its lines but not its columns. It is never
// checked against its source, which the site leaves out.
python.runPython(`
import json
import pathlib
import py_compile

names = json.loads(pathlib.Path("/compiling/names.json").read_text())
for number, name in enumerate(names):
    py_compile.compile(
        f"/compiling/{number}.py",
        f"/compiling/{number}.pyc",
        name,
        doraise=True,
        optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`);
