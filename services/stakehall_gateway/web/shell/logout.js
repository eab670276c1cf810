// Logging out. It is immediate in this browser, which keeps asking the hall to end the token until that is done.

import { noticesFor } from "../push/subscription.js";
import { request } from "./api.js";
import { session } from "./session.js";
import { socket } from "./socket.js";
import { remembered } from "./state.js";
import { t } from "./texts.js";
import { toast } from "./toasts.js";

const RETRY_MS = 3000;

const toRevoke = remembered("tokens_to_revoke", /** @type {string[]} */ ([]));

export function startPendingLogouts() {
  socket.on("welcome", () => toRevoke.value.forEach(revoke));
}

export async function logOut() {
  const token = session.value?.token;
  if (!token) return;
  toRevoke.set([...toRevoke.value, token]);
  noticesFor.set("");
  session.set(null);
  if (!(await revoke(token))) toast(t("shell.logout_pending"));
}

/** The tokens that the hall is being asked to end. @type {Set<string>} */
const asking = new Set();

/** Gives whether the token has ended. @param {string} token */
async function revoke(token) {
  if (asking.has(token)) return false;
  asking.add(token);
  const hasEnded = await request("DELETE", "/v1/tokens/current", { token, once: true }).then(
    () => true,
    ({ code }) => code === "unauthorized",
  );
  asking.delete(token);
  if (hasEnded) toRevoke.set(toRevoke.value.filter((each) => each !== token));
  else setTimeout(() => socket.online.value && toRevoke.value.includes(token) && revoke(token), RETRY_MS);
  return hasEnded;
}
