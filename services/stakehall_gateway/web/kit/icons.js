// Line icons, in the colour of the text.

import { drawing, s, set } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bolt: "M13 3L5 13.500h6L10 21l9-11h-6.500z",
  bot: "M5 9h14v10H5zM12 9V5M9.500 13v1.500M14.500 13v1.500M2 13v3M22 13v3",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  first: "M17 5l-7 7 7 7M6 5v14",
  flag: "M6 21V4h12l-3 4 3 4H6",
  forward: "M9 5l7 7-7 7",
  half: "M3.500 6L6.500 4v8M16.500 3.500l-9 17M15 14.500c0-3 5.500-3 5.500 0 0 2-5.500 3.500-5.500 6h5.500",
  last: "M7 5l7 7-7 7M18 5v14",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  minus: "M5 12h14",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.500l5 5M22 9.500l-5 5",
  pause: "M8 5v14M16 5v14",
  people: "M9 11a3.500 3.500 0 1 0 0-7 3.500 3.500 0 0 0 0 7zM2.500 20a6.500 6 0 0 1 13 0M16 4.500a3.500 3.500 0 0 1 0 6M18.500 15a6 6 0 0 1 3 5",
  play: "M7 4.500v15l12-7.500z",
  plus: "M5 12h14M12 5v14",
  refresh: "M19.500 13a7.500 7.500 0 1 1-2.200-6.300L20 9.500M20 4.500v5h-5",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.500v5M9 14.500v5",
  shield: "M12 3l7.500 3v5.500c0 4.500-3 7.800-7.500 9.500-4.500-1.700-7.500-5-7.500-9.500V6zM8.800 12l2.300 2.300 4.200-4.600",
  sound: "M4 9v6h4l5 4V5L8 9zM16.500 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  undo: "M9 4L4 9l5 5M4 9h10.500a5.500 5.500 0 0 1 0 11H9",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return set(drawing("0 0 24 24", s("path", { d: PATHS[name] })), { class: "icon" });
}
