import { remembered } from "./state.js";

/** Who is logged in, as a member or a guest; null for a visitor. */
export const session = remembered("session", /** @type {{username: string, token: string, guest?: boolean} | null} */ (null));

export const isGuest = () => session.value?.guest === true;

/** Longer than a sign-up can wait for its answers. It matters only if that tab is closed meanwhile. */
const LONGEST_CHANGE_MS = 75_000;
const changingUntil = remembered("session_changing_until", 0);

/** A guest's token ends before the answer to their sign-up comes. Meanwhile, its refusal is no logout, in any tab. */
export const isSessionChanging = () => Date.now() < changingUntil.value;

/** @param {Promise<NonNullable<typeof session.value>>} entering The answer to a sign-up or a login. */
export async function changeSession(entering) {
  changingUntil.set(Date.now() + LONGEST_CHANGE_MS);
  try {
    session.set(await entering);
  } finally {
    changingUntil.set(0);
  }
}
