// Runs pytest in Pyodide, where integers have 32 bits: `node pytest.mjs PYODIDE PACKAGES ARGUMENT…`.
// The folder PACKAGES has nimbers and pytest, installed for Pyodide.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, packages, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(runtime, "start_pyodide.js")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", resolve(packages));
pyodide.mountNodeFS("/checkout", resolve("."));
pyodide.FS.chdir("/checkout");
pyodide.runPython("import sys; sys.path.append('/packages')");
// These parts of pytest need file descriptors or signals.
const fitting = ["--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"];
process.exit(Number(pyodide.pyimport("pytest").main(pyodide.toPy([...fitting, ...options]))));
