import { State } from "./state.js";

/** Each has its colours in styles/themes.css. */
export const THEMES = ["light", "dark", "midnight", "claret"];

const YEAR_S = 365 * 24 * 3600;

export const theme = new State(document.documentElement.dataset.theme ?? "light");

theme.watch((name) => {
  document.documentElement.dataset.theme = name;
  document.cookie = `theme=${name}; path=/; max-age=${YEAR_S}; samesite=lax`;
});
