// A program that uses the packed client, in Node or on a page: two players play a staked match of Dice Duel.

import { Hall, Refusal, type HallOptions, type Snapshot } from "stakehall-client";

/** `midway` is awaited before the third move is sent, and the move does not wait for anything else. */
export async function duel(url: string, names: [string, string], midway: () => Promise<unknown>, options: HallOptions = {}) {
  const warnings: string[] = [];
  const halls = names.map(() => new Hall(url, { ...options, onWarning: ({ kind }) => warnings.push(kind) }));
  const [ann, bob] = halls;
  let sent = 0;

  async function play(hall: Hall, match: string) {
    let last: Snapshot<"dice_duel"> | undefined;
    let answered: number | null = null;
    for await (last of hall.watch(match, { game: "dice_duel" })) {
      if (!last.legal.length || last.turn === answered) continue;
      answered = last.turn;
      if (++sent === 3) await midway();
      await hall.move(last, last.legal[0]);
    }
    return last!;
  }

  try {
    await Promise.all(halls.map((hall, n) => hall.signUp({ username: names[n], password: "a password" })));
    const refused = await ann.openTable({ game: "dice_duel", stake: 1_000_000 }).catch((error) => error instanceof Refusal && error.code);
    // With a turn of an hour, no reveal and no move races a time-out.
    const table = await ann.openTable({ game: "dice_duel", stake: 100, options: { turn_time: "1h" } });
    const [match] = await Promise.all([ann.matchOf(table), bob.join(table)]);
    const [last] = await Promise.all(halls.map((hall) => play(hall, match)));
    const wallets = await Promise.all(halls.map((hall) => hall.call((api) => api.GET("/v1/wallet"))));
    const verdicts = await Promise.all(halls.map((hall) => hall.verify(match)));
    return { refused, sent, moves: last.moves, winners: last.result?.winners, wallets, deals: verdicts.map(({ deal }) => deal), warnings };
  } finally {
    for (const hall of halls) hall.close();
  }
}

export function whatTheTypesRefuse(hall: Hall, snapshot: Snapshot<"dice_duel">) {
  // @ts-expect-error
  hall.openTable({ game: "uno", stake: "10" });
  // @ts-expect-error
  hall.call((api) => api.GET("/v1/nowhere"));
  // @ts-expect-error
  hall.call((api) => api.GET("/v1/wallet")).then((wallet) => wallet.coins);
  // @ts-expect-error
  snapshot.view.throws;
  // @ts-expect-error
  snapshot.view?.board;
  // @ts-expect-error
  snapshot.events.some((event) => event.type === "castled");
}

export function totals(snapshot: Snapshot<"dice_duel">): (number | undefined)[] {
  const justThrown = snapshot.events.map((event) => (event.type === "thrown" ? event.total : undefined));
  return [...justThrown, ...(snapshot.view?.throws.map((thrown) => thrown?.total) ?? [])];
}
