import { expectedShare } from "./odds.js";

addEventListener("message", ({ data: { key, question } }) => postMessage({ key, share: expectedShare(question) }));
