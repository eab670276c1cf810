import { remembered } from "./state.js";

/** Who is logged in; null for a guest. */
export const session = remembered("session", /** @type {{username: string, token: string} | null} */ (null));
