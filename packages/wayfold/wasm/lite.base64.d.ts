// `embed.ts` writes the module, from `engine.wasm`.

declare const base64: string;
export default base64;
