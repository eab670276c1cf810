import type { components, paths } from "./generated/api.js";
import type { GameEvent, Json } from "./generated/shared/types.js";
import type { Games } from "./generated/views.js";

/** By game, the types of its view and of its events. Add your own game by augmenting this interface. */
export interface GameTypes extends Games {}

export type Schemas = components["schemas"];
export type Table = Schemas["Table"];
export type Ticket = Schemas["Ticket"];
export type Tournament = Schemas["Tournament"];

/** The body that a path takes in a POST, less what the client adds. */
export type Body<Path extends keyof paths> = paths[Path] extends { post: { requestBody?: { content: { "application/json": infer Fields } } } }
  ? Omit<NonNullable<Fields>, "pledge">
  : never;

type TypesOf<Game extends string> = Game extends keyof GameTypes ? GameTypes[Game] : { view: Json; event: GameEvent };

/** A match as one viewer may see it. `view` is null until the first shuffle is done. */
export type Snapshot<Game extends string = string> = Omit<Schemas["Snapshot"], "game" | "view" | "events"> & {
  game: Game;
  view: TypesOf<Game>["view"] | null;
  events: TypesOf<Game>["event"][];
};
