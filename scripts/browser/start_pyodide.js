// Starts Pyodide on any host. A browser refuses a module or WebAssembly that is served with the
// wrong type, and many hosts know neither `.mjs` nor `.wasm`. So the modules are named `.js`.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as load } from "./pyodide.js";

const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (response, ...rest) => {
  const { body, status } = await response;
  const headers = { "Content-Type": "application/wasm" };
  return instantiate(new Response(body, { status, headers }), ...rest);
};

export const loadPyodide = (options) => load({ ...options, createPyodideModule });
