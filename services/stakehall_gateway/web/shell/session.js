import { remembered } from "./state.js";

/** Who is logged in, as a member or a guest; null for a visitor. */
export const session = remembered("session", /** @type {{username: string, token: string, guest?: boolean} | null} */ (null));

export const isGuest = () => session.value?.guest === true;

let isChanging = false;

/** A guest's token ends before the answer to their sign-up comes. Meanwhile, its refusal is no logout. */
export const isSessionChanging = () => isChanging;

/** @param {Promise<NonNullable<typeof session.value>>} entering The answer to a sign-up or a login. */
export async function changeSession(entering) {
  isChanging = true;
  try {
    session.set(await entering);
  } finally {
    isChanging = false;
  }
}
