// What a room asks before it acts. `say` gives the room's texts.

import { h, put } from "../kit/dom.js";
import { button, field } from "../shell/controls.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { formatNumber, shownName } from "../shell/texts.js";
import { refusalInWords } from "../shell/toasts.js";

/** @typedef {Stage["t"]} Say */

/** @param {number} value @param {number} min @param {number} max */
function amountField(value, min, max) {
  return h("input", { type: "number", inputmode: "numeric", required: true, value, min, max });
}

/** It stays open, with the reason, if the hall refuses.
 * @param {string} title @param {Child} fields @param {string} verb @param {() => Promise<unknown>} work */
function openForm(title, fields, verb, work) {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "button primary" }, verb);

  /** @param {Event} event */
  async function send(event) {
    event.preventDefault();
    submit.disabled = true;
    await work().then(() => dialog.close(), (error) => put(problem, refusalInWords(error)));
    submit.disabled = false;
  }

  const dialog = openDialog(title, h("form", { class: "stack", onsubmit: send }, fields, problem, submit));
}

/** @param {Say} say @param {RoomView} view @param {(small: number, big: number) => Promise<unknown>} change */
export function askBlinds(say, { blinds, terms, own }, change) {
  const most = own?.most_big_blind ?? terms.max_big_blind;
  const [small, big] = [amountField(blinds[0], 1, most - 1), amountField(blinds[1], 2, most)];
  const check = () => big.setCustomValidity(big.valueAsNumber > small.valueAsNumber ? "" : say("ui.blinds.order"));
  const pair = h("div", { class: "field-pair", oninput: check }, field(say("ui.disc_names.small"), small), field(say("ui.disc_names.big"), big));
  const fields = [h("p", { class: "quiet" }, say("ui.blinds.note", { most }), own && ` ${say("ui.blinds.own_note")}`), pair];
  openForm(say("ui.blinds.title"), fields, say("ui.blinds.set"), () => change(small.valueAsNumber, big.valueAsNumber));
}

/** @param {Say} say @param {RoomView} view @param {number} available @param {(chips: number) => Promise<unknown>} sit */
export function askBuyIn(say, { terms }, available, sit) {
  const [least, most] = [terms.least_buy_in, Math.min(available, terms.max_buy_in || Infinity)];
  const chips = amountField(Math.min(terms.starting_stack, most), least, most);
  const hint = say("ui.buy_in.range", { least: formatNumber(least), most: formatNumber(most) });
  const rebuy = h("p", { role: "status" });
  const free = terms.free_stack > 0 && h("p", { class: "quiet" }, say("ui.buy_in.free", terms));
  const tellRebuy = () => put(rebuy, chips.validity.valid && say("ui.buy_in.rebuy", { chips: formatNumber(chips.valueAsNumber) }));
  chips.oninput = tellRebuy;
  tellRebuy();
  openForm(say("ui.buy_in.title"), [field(say("ui.buy_in.chips"), chips, hint), rebuy, free], say("ui.sit_down"), () => sit(chips.valueAsNumber));
}

/** @param {Say} say @param {(command: string) => Promise<unknown>} send */
export function askHowToReturn(say, send) {
  const ways = ["post", "wait"].map((way) => button(say(`ui.back.${way}`), () => send(`back ${way}`).then(() => dialog.close())));
  const dialog = openDialog(say("ui.back.title"), h("p", {}, say("ui.back.note")), ways);
}

/** @param {Say} say @param {RoomView} view */
export function confirmLeaving(say, { own }) {
  const takeBack = own?.lent ? ` ${say("ui.leave.take_back", { chips: formatNumber(own.lent) })}` : "";
  return confirmed(say("ui.leave.title"), say("ui.leave.note") + takeBack, say("ui.leave.verb"));
}

/** @param {Say} say @param {PokerSitter} bot @param {"folds" | "plays_on"} fate In a hand that it has begun. */
export function confirmRemoval(say, { player }, fate) {
  return confirmed(say("ui.remove_bot.title", { name: shownName(player) }), say(`ui.remove_bot.${fate}`), say("ui.remove_bot.verb"));
}
