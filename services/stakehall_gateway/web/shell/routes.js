// Every screen, by its address. A screen exports `show(root, visit)`, and loads when it is first opened.

/** @typedef {() => Promise<{show: (root: HTMLElement, visit: Visit) => unknown}>} Loader */

/** `:name` stands for one segment. A bare `#Name` is a poker room's, and is looked up as `/rooms/Name`.
 * @type {Record<string, Loader>} */
export const ROUTES = {
  "/": () => import("../screens/front.js"),
  "/games/:game": () => import("../screens/game.js"),
  "/tables/:table": () => import("../screens/table.js"),
  "/matches/:match": () => import("../screens/match.js"),
  "/matches/:match/replay": () => import("../screens/replay.js"),
};

/** The top bar's links, each with the key of its text. @type {[href: string, text: string][]} */
export const NAVIGATION = [
  ["#/", "shell.games"],
];

/** The links in a player's own menu. @type {[href: string, text: string][]} */
export const ACCOUNT_LINKS = [];
