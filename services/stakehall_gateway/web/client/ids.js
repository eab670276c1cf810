/** An id that makes a move or a post safe to repeat. Not `randomUUID`, which a page served over plain HTTP does not have. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}
