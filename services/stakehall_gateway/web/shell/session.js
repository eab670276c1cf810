import { remembered } from "./state.js";

/** Who is logged in, as a member or a guest; null for a visitor. */
export const session = remembered("session", /** @type {{username: string, token: string, guest?: boolean} | null} */ (null));

export const isGuest = () => session.value?.guest === true;
