// Writes each wasm module that Node uses as JavaScript too. `src/node/host.ts` says why.

import { readFileSync, writeFileSync } from 'node:fs';

for (const name of ['lite', 'navmesh', 'level', 'engine', 'bake']) {
  const base64 = readFileSync(new URL(`wasm/${name}.wasm`, import.meta.url), 'base64');
  writeFileSync(
    new URL(`wasm/${name}.base64.js`, import.meta.url),
    `export default '${base64}';\n`,
  );
}
