// Keeps a player's theme and language with their account, so that both follow them to another device.

import { warnOfReset } from "../account/reset-warning.js";
import { get, request } from "./api.js";
import { session } from "./session.js";
import { chosenLanguage, language, languages, loadTexts } from "./texts.js";
import { theme, THEMES } from "./theme.js";
import { showRefusal } from "./toasts.js";

/** What the account is known to hold. @type {Record<string, string>} */
let kept = {};

export function startAccountPreferences() {
  session.watch(adopt);
  theme.watch((name) => keep("theme", name));
  language.watch((tag) => keep("language", tag));
  adopt();
}

async function adopt() {
  const [asker, themeBefore, languageBefore] = [session.value, theme.value, language.value];
  kept = {};
  warnOfReset(null);
  // Without an answer, this browser's own choices stay.
  const profile = asker && (await get("/v1/profile").catch(() => null));
  if (!profile || session.value !== asker) return;
  warnOfReset(profile.password_reset_at);
  if (theme.value === themeBefore && THEMES.includes(profile.theme)) theme.set((kept.theme = profile.theme));
  if (language.value !== languageBefore) return;
  if (Object.hasOwn(languages, profile.language)) {
    kept.language = profile.language;
    if (profile.language !== language.value) await loadTexts(profile.language).catch(showRefusal);
  } else if (chosenLanguage.value !== navigator.language) {
    keep("language", language.value);
  }
}

/** @param {string} key @param {string} value */
function keep(key, value) {
  if (!session.value || value === kept[key]) return;
  kept[key] = value;
  request("PATCH", "/v1/profile", { body: { [key]: value } }).catch(showRefusal);
}
