// Keeps a player's theme with their account, so that it follows them to another device.

import { get, request } from "./api.js";
import { session } from "./session.js";
import { theme, THEMES } from "./theme.js";
import { showRefusal } from "./toasts.js";

/** @type {string | null} */
let kept = null;

export function startAccountTheme() {
  session.watch(adopt);
  theme.watch(keep);
  adopt();
}

async function adopt() {
  const [asker, before] = [session.value, theme.value];
  kept = null;
  // Without an answer, the cookie's theme stays.
  const profile = asker && (await get("/v1/profile").catch(() => null));
  if (session.value !== asker || theme.value !== before || !THEMES.includes(profile?.theme)) return;
  kept = profile.theme;
  theme.set(profile.theme);
}

/** @param {string} name */
function keep(name) {
  if (!session.value || name === kept) return;
  kept = name;
  request("PATCH", "/v1/profile", { body: { theme: name } }).catch(showRefusal);
}
