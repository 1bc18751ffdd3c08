// `embed.ts` writes the module, from `bake.wasm`.

declare const base64: string;
export default base64;
