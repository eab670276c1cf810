// The types of noble.js, whose source is clients/typescript/src/noble.js.

export function sha256(message: Uint8Array): Uint8Array;
export function hmacSha256(key: Uint8Array, message: Uint8Array): Uint8Array;
/** Throws if the signature or the key has the wrong length. */
export function verifyEd25519(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
export function bytesToHex(bytes: Uint8Array): string;
/** Throws unless it is given pairs of hex digits. */
export function hexToBytes(hex: string): Uint8Array;
export function utf8ToBytes(text: string): Uint8Array;
export function concatBytes(...parts: Uint8Array[]): Uint8Array;
