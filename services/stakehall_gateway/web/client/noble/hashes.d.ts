// The types of hashes.js, whose source is in clients/typescript/src/noble.

export function sha256(message: Uint8Array): Uint8Array;
export function hmacSha256(key: Uint8Array, message: Uint8Array): Uint8Array;
export function bytesToHex(bytes: Uint8Array): string;
/** Throws unless it is given pairs of hex digits. */
export function hexToBytes(hex: string): Uint8Array;
export function utf8ToBytes(text: string): Uint8Array;
export function concatBytes(...parts: Uint8Array[]): Uint8Array;
