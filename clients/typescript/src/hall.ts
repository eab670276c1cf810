import createClient, { type Client } from "openapi-fetch";
import type { paths } from "./generated/api.js";
import { GAMES } from "./generated/games.js";
import { newId } from "./generated/shared/ids.js";
import type { Warning } from "./generated/shared/deal-warnings.js";
import { Pledges } from "./generated/shared/pledges.js";
import { verify, type DealModule, type Verdict } from "./generated/shared/proof/verdict.js";
import { Refusal } from "./generated/shared/refusal.js";
import type { Download, Kept, Step, Store } from "./generated/shared/types.js";
import { webStore } from "./generated/shared/web-store.js";
import { answerTo, fetchInTime, pause, type Answer } from "./http.js";
import { Live } from "./live.js";
import type { Body, Schemas, Snapshot, Table, Ticket, Tournament } from "./types.js";

const LOOK_AGAIN_MS = 500;
const LONGEST_IN_A_FRAME = 64;
const PLAYING_NOTHING = ["closed", "cancelled", "expired", "unfunded"];

export interface HallOptions {
  token?: string;
  /** Where the shuffle's secrets are kept. By default `localStorage` in a browser, and memory in Node. */
  store?: Store;
  /** Hears of anything that spoils the proof of a deal. By default it goes to `console.warn`. */
  onWarning?: (warning: Warning) => void;
  /** How long the hall may be away before a call throws `unavailable`. By default a minute. */
  patienceMs?: number;
  /** By game, the deal.js of those that are not bundled with the hall. */
  deals?: Record<string, DealModule>;
}

/** One player of a hall, or with no token a spectator. A call throws a Refusal. */
export class Hall {
  /** Every route, typed, with this player's token. Use it through `call`. */
  readonly api: Client<paths>;
  readonly url: string;
  token: string | undefined;
  #options: HallOptions;
  #patienceMs: number;
  #live: Live;
  #pledges: Pledges;
  #keys = new Map<string, string>();
  #username: string | null = null;

  constructor(url: string, options: HallOptions = {}) {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new TypeError(`"${url}" is not a hall's address; write one like http://localhost:8000`);
    this.url = url.replace(/\/+$/, "");
    this.token = options.token;
    this.#options = options;
    this.#patienceMs = options.patienceMs ?? 60_000;
    this.api = createClient<paths>({ baseUrl: this.url, fetch: fetchInTime });
    this.api.use({ onRequest: ({ request }) => void (this.token && request.headers.set("Authorization", `Bearer ${this.token}`)) });
    this.#live = new Live(this.url, this.#patienceMs, { token: () => this.token, keyFor: (match) => ({ key: this.#keys.get(match) }) });
    this.#pledges = new Pledges({
      store: options.store ?? ("document" in globalThis ? webStore(() => localStorage, `stakehall ${this.url} `) : new Map()),
      socket: this.#live,
      hasChance: (game) => this.#hasChance(game),
      history: async (match, after) => (await this.call((api) => api.GET("/v1/matches/{match}/history", { params: { path: { match }, query: { after } } }))).steps as unknown as Step[],
      rejoin: (tournament, pledge) => this.#enterTournament(tournament, { pledge }),
      onWarning: options.onWarning ?? (({ kind, match }) => console.warn(`stakehall: ${kind} in match ${match}`)),
    });
    this.#revealWhereverSeated();
  }

  /** Gives a route's answer. It asks again while the hall is away, so a call that changes something needs an `id`. */
  call<Data>(ask: (api: Client<paths>) => Promise<Answer<Data>>): Promise<Data> {
    return answerTo(() => ask(this.api), this.#patienceMs, this.url);
  }

  async signUp(body: Body<"/v1/accounts">): Promise<Schemas["Entrance"]> {
    const ask = async (failures: number) => {
      const answer = await this.api.POST("/v1/accounts", { body });
      if (!failures || !["username_taken", "code_needed"].includes(answer.error?.code ?? "")) return answer;
      // The attempt that went unanswered may be what took the name, or used up the code.
      const login = await this.api.POST("/v1/tokens", { body: { username: body.username, password: body.password } });
      return login.error?.code === "unauthorized" ? answer : login;
    };
    return this.#enter(await answerTo(ask, this.#patienceMs, this.url));
  }

  async logIn(body: Body<"/v1/tokens">): Promise<Schemas["Entrance"]> {
    return this.#enter(await this.call((api) => api.POST("/v1/tokens", { body })));
  }

  async comeAsGuest(): Promise<Schemas["Entrance"]> {
    return this.#enter(await this.call((api) => api.POST("/v1/guests")));
  }

  /** Opens the socket, as taking a seat or watching does. Call it after a restart, to reveal for the seats taken before. */
  connect(): Promise<void> {
    return this.#live.ready();
  }

  /** Closes the socket, so that Node can exit. */
  close(): void {
    this.#live.close(new Refusal({ code: "unavailable", detail: "this client has been closed" }));
  }

  async openTable(terms: Body<"/v1/tables">): Promise<Table> {
    const body = { ...terms, id: terms.id ?? newId(), pledge: await this.#pledge(terms.game) };
    return this.call((api) => api.POST("/v1/tables", { body }));
  }

  /** Given a table and not its id, it joins only on the terms that it shows. */
  async join(at: string | Table): Promise<Table> {
    const { id: table, game, revision } = typeof at === "string" ? { id: at } : at;
    const body = { revision, pledge: await this.#pledge(game) };
    return this.call((api) => api.POST("/v1/tables/{table}/join", { params: { path: { table } }, body }));
  }

  async takeTicket(terms: Body<"/v1/tickets">): Promise<Ticket> {
    const body = { ...terms, id: terms.id ?? newId(), pledge: await this.#pledge(terms.game) };
    return this.call((api) => api.POST("/v1/tickets", { body }));
  }

  async rematch(match: string): Promise<Table> {
    const body = { pledge: await this.#pledge() };
    return this.call((api) => api.POST("/v1/matches/{match}/rematch", { params: { path: { match } }, body }));
  }

  /** A private one needs the `key` of its link, unless the player is invited. */
  async joinTournament(tournament: string, key?: string): Promise<Tournament> {
    return this.#enterTournament(tournament, { key, pledge: await this.#pledge() });
  }

  /** Waits for a table's or a ticket's match to start, and gives its id. */
  async matchOf(seat: Table | Ticket): Promise<string> {
    while (!seat.match || seat.state === "starting") {
      if (PLAYING_NOTHING.includes(seat.state)) throw new Refusal({ code: "table_closed", detail: `no match will start: it is ${seat.state}` });
      await pause(LOOK_AGAIN_MS);
      const { id } = seat;
      seat = await ("opened_at" in seat
        ? this.call((api) => api.GET("/v1/tables/{table}", { params: { path: { table: id } } }))
        : this.call((api) => api.GET("/v1/tickets/{ticket}", { params: { path: { ticket: id } } })));
    }
    return seat.match;
  }

  /** The present snapshot and each later one, up to the match's last. Versions may skip.
   * `game` gives the view its type. With the `key` of its link, anyone watches a private match. */
  async *watch<Game extends string = string>(match: string, { game, key }: { game?: Game; key?: string } = {}): AsyncGenerator<Snapshot<Game>, void> {
    checkWatch(match, key);
    if (key) this.#keys.set(match, key);
    for await (const step of this.#live.steps(match)) {
      if (game && step.game !== game) throw new TypeError(`match ${match} is of ${step.game}, not of ${game}`);
      yield typed(step);
    }
  }

  /** Returns once the move is stored, and plays it only once. Given a snapshot, the move is for that turn only. */
  async move<Game extends string = string>(at: string | Snapshot<Game>, move: string): Promise<Snapshot<Game>> {
    const { match, turn } = typeof at === "string" ? { match: at } : { match: at.match, turn: at.legal.length ? at.turn : null };
    await this.connect();
    const pledge = this.#pledges.beside(match, move);
    const step = await this.#live.move(match, move, { turn, pledge, patienceMs: this.#patienceMs });
    if (pledge) this.#pledges.follow(match);
    return typed(step);
  }

  /** Hears every frame of one type, such as `invited`, once the socket is open. */
  on(type: string, listener: (frame: any) => unknown, signal?: AbortSignal): void {
    this.#live.on(type, listener, signal);
  }

  /** Sends any frame, at most once. */
  async send(frame: { type: string; [field: string]: unknown }): Promise<void> {
    await this.connect();
    this.#live.send(frame);
  }

  /** Checks the deal of a match, or of a room's hand, against what this client kept before it revealed. */
  async verify(match: string, hand?: number): Promise<Verdict & { download: Download; kept: Kept }> {
    const params = { path: { match }, query: { hand, key: this.#keys.get(match) } };
    const download = (await this.call((api) => api.GET("/v1/matches/{match}/download", { params }))) as unknown as Download;
    const [kept, { game }] = [this.#pledges.keptFor(download, hand), download.terms];
    const deal = this.#options.deals?.[game] ?? GAMES[game]?.deal;
    return { ...verify(download, kept, { hasChance: await this.#hasChance(game), deal }), download, kept };
  }

  #enter(entrance: Schemas["Entrance"]): Schemas["Entrance"] {
    this.#live.close(new Refusal({ code: "unauthorized", detail: "this client has logged in afresh" }));
    this.token = entrance.token;
    return entrance;
  }

  #enterTournament(tournament: string, body: Schemas["Entering"]): Promise<Tournament> {
    return this.call((api) => api.POST("/v1/tournaments/{tournament}/join", { params: { path: { tournament } }, body }));
  }

  /** The socket must be open first, or the shuffle could end before this client hears of it. */
  async #pledge(game?: string): Promise<string> {
    await this.connect();
    return this.#pledges.draw(game);
  }

  #revealWhereverSeated(): void {
    const followAll = async () => {
      if (!this.#username) return;
      // One try is enough: a hall that is away drops the socket, and welcomes it again.
      const mine = await this.api.GET("/v1/lobby/mine").catch(() => undefined);
      for (const { match } of mine?.data?.matches ?? []) this.#pledges.follow(match);
    };
    for (const type of ["welcome", "renamed"]) this.#live.on(type, ({ username }) => (this.#username = username));
    for (const type of ["welcome", "refresh"]) this.#live.on(type, followAll);
    this.#live.on("match_started", ({ match, players }) => players.includes(this.#username) && this.#pledges.follow(match));
  }

  /** The hall is asked only about a game that this package does not know. */
  async #hasChance(game: string): Promise<boolean> {
    return GAMES[game]?.hasChance ?? (await this.call((api) => api.GET("/v1/games/{game}", { params: { path: { game } } }))).has_chance;
  }
}

/** Explains the two usual mistakes. The hall cannot name a watch that has no id in its refusal. */
function checkWatch(match: unknown, key?: string | null): void {
  if (typeof match !== "string" || match.length > LONGEST_IN_A_FRAME) throw new Refusal({ code: "invalid", detail: `${match} is not a match's id; matchOf waits for a table's` });
  if (key && key.length > LONGEST_IN_A_FRAME) throw new Refusal({ code: "invalid", detail: "that is not a key; give the link's `key`, and not its `url`" });
}

function typed<Game extends string>(step: Step): Snapshot<Game> {
  return { ...step, view: Object.keys(step.view).length ? step.view : null } as unknown as Snapshot<Game>;
}
