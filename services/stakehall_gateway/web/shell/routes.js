// Every screen, by its address. A screen exports `show(root, visit)`, and loads when it is first opened.

/** `:name` stands for one segment. A bare `#Name` is a poker room's, and is looked up as `/rooms/Name`.
 * @type {Record<string, ScreenLoader>} */
export const ROUTES = {
  "/": () => import("../screens/front.js"),
  "/games/poker_room": () => import("../room/screen.js"),
  "/rooms/:room": () => import("../room/screen.js"),
  "/rooms/:room/hands/:hand": () => import("../room/replay.js"),
  "/games/:game": () => import("../screens/game.js"),
  "/tables/:table": () => import("../screens/table.js"),
  "/matches/:match": () => import("../screens/match.js"),
  "/matches/:match/replay": () => import("../screens/replay.js"),
  "/join/:code": () => import("../screens/join.js"),
  "/tournaments": () => import("../tournaments/list.js"),
  "/tournaments/new": () => import("../tournaments/create/screen.js"),
  "/tournaments/:id": () => import("../tournaments/screen.js"),
  "/tournaments/:id/projector": () => import("../tournaments/projector/screen.js"),
  "/lobby": () => import("../screens/lobby.js"),
  "/mine": () => import("../screens/my-games.js"),
  "/leaderboards": () => import("../screens/leaderboard.js"),
  "/leaderboards/:game": () => import("../screens/leaderboard.js"),
  "/players/:name": () => import("../screens/player.js"),
  "/history": () => import("../screens/player.js"),
  "/wallet": () => import("../screens/wallet.js"),
  "/profile": () => import("../screens/profile.js"),
  "/admin": () => import("../admin/screen.js"),
  "/admin/:part": () => import("../admin/screen.js"),
};
