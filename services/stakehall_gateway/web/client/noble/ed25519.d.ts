// The types of ed25519.js, whose source is in clients/typescript/src/noble.

/** Throws if the signature or the key has the wrong length. */
export function verifyEd25519(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
