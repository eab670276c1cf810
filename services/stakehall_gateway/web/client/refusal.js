/** @import {Json} from "./types.js" */

/** The hall said no, or did not answer (`code` is then `unavailable`). */
export class Refusal extends Error {
  /** @param {Json} fields A problem document, or a `refused` frame. */
  constructor(fields) {
    super(fields.detail);
    /** @type {string} */
    this.code = fields.code;
    this.facts = fields;
  }
}
