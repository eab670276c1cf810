import { get } from "./api.js";
import { isGuest, session } from "./session.js";
import { State } from "./state.js";

/** Null for a visitor or a guest, and until it is known. */
export const wallet = new State(/** @type {{available: number, held: number} | null} */ (null));

let asked = 0;

/** Call it when chips have moved. If the hall cannot answer, the last figure stays. */
export async function refreshWallet() {
  const mine = ++asked;
  const balance = session.value && !isGuest() ? await get("/v1/wallet").catch(() => wallet.value) : null;
  if (mine === asked) wallet.set(balance);
}

session.watch(() => {
  asked++; // an answer that is still to come is the last player's
  wallet.set(null);
});
