// The ways in: as a guest, by signing up, or by logging in.

import { get, request } from "./api.js";
import { openDialog } from "./dialogs.js";
import { isGuest, session } from "./session.js";
import { t } from "./texts.js";

/** @typedef {{mode: "open" | "invite" | "closed", guests: boolean}} SignUpTerms */

/** Opens the dialog for a visitor or a guest. Gives whether they have an account, or got one in it: a login in another
 * tab closes it, and goes on with nothing that was begun here.
 * @param {"register" | "log_in"} [mode] */
export async function loggedIn(mode = "register") {
  if (hasAccount()) return true;
  // Without an answer the usual form is shown, and sending it brings the reason.
  const asking = request("GET", "/v1/sign-up", { token: "", once: true }).catch(() => ({ mode: "open" }));
  const [{ loginForm }, terms] = await Promise.all([import("./login-form.js"), asking]);
  let hasEntered = false;
  const form = loginForm({ mode, signUp: terms.mode, onEntered: () => ((hasEntered = true), dialog.close()) });
  const dialog = openDialog(t("shell.welcome"), form);
  await dialog.closed;
  return hasEntered;
}

/** Gives whether this person may now sit at a table with that stake. For a free one, a visitor becomes a guest
 * if the hall takes guests. @param {number} stake */
export async function readyToPlay(stake) {
  if (stake) return loggedIn();
  if (session.value) return true;
  /** @type {SignUpTerms} */
  const terms = await get("/v1/sign-up");
  if (!terms.guests) return loggedIn(terms.mode === "open" ? "register" : "log_in");
  session.set({ ...(await request("POST", "/v1/guests")), guest: true });
  return true;
}

const hasAccount = () => session.value !== null && !isGuest();
