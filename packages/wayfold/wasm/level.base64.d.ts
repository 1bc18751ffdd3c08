// `embed.ts` writes the module, from `level.wasm`.

declare const base64: string;
export default base64;
