// What the reader can do in a tournament: join, leave, withdraw, and as its organiser start it or call it off.

import { pledges } from "../fairness/pledges.js";
import { h } from "../kit/dom.js";
import { awaitsMe, includesMe } from "../lobby/engagements.js";
import { path, post, Refusal } from "../shell/api.js";
import { button } from "../shell/controls.js";
import { confirmed } from "../shell/dialogs.js";
import { loggedIn, readyToPlay } from "../shell/login.js";
import { session } from "../shell/session.js";
import { formatNumber, t } from "../shell/texts.js";
import { refreshWallet } from "../shell/wallet.js";

/** The reader's table in the latest round. @param {Tournament} tournament */
export const ownPairing = ({ rounds }) => rounds.at(-1)?.pairings.find(({ players }) => includesMe(players));

/** A visitor may turn out to be one of the invited. @param {Tournament} tournament */
export const isKeptForOthers = ({ invited, organiser }) => invited.length > 0 && session.value !== null && !includesMe([...invited, organiser]);

/** Gives a function that lists the buttons which apply now.
 * @param {import("../shell/state.js").State<Tournament>} latest @param {{takesGuests: boolean, signal: AbortSignal}} options */
export function actionsOf(latest, { takesGuests, signal }) {
  const { id, key, game, entry } = latest.value;
  const chips = { chips: formatNumber(entry), count: entry };

  /** @param {string} verb @param {Json} [body] */
  async function act(verb, body) {
    /** @type {Tournament} */
    const answer = await post(path`/v1/tournaments/${id}/${verb}`, body);
    if (answer.version > latest.value.version) latest.set(answer);
    if (entry) refreshWallet();
  }

  /** A visitor is not made a guest unasked: a club's member wants their own name in the standings. @param {boolean} asGuest */
  async function join(asGuest) {
    if (await (session.value || asGuest ? readyToPlay(entry) : loggedIn())) await act("join", { key, pledge: pledges.draw(game) });
  }

  /** @param {string} name @param {string} question @param {string} [look] */
  const ask = (name, question, look) => confirmed(t(`tournament.${name}.title`), question, t(`tournament.${name}.verb`), signal, look);

  async function start() {
    if (!(await ask("start", t("tournament.start.note", { count: latest.value.players.length }), "primary"))) return;
    try {
      await act("start");
    } catch (error) {
      if (!(error instanceof Refusal && error.facts.cause === "too_many_rounds")) throw error;
      const { most } = error.facts;
      if (await ask("start", t("tournament.start.fewer_rounds", { most, count: latest.value.players.length }), "primary")) await act("start", { rounds: most });
    }
  }

  const withdraw = async () => (await ask("withdraw", t("tournament.withdraw.note") + (entry ? ` ${t("tournament.withdraw.entry_stays")}` : ""))) && act("leave");
  const cancel = async () => (await ask("cancel", t("tournament.cancel.note") + (entry ? ` ${t("tournament.entries_returned")}` : ""))) && act("cancel");

  /** @type {Record<string, () => HTMLElement>} */
  const controls = {
    join: () => button(t(entry ? "tournament.join_for" : "tournament.join", chips), () => join(false), { class: "button primary large" }),
    guest: () => button(t("tournament.join_as_guest"), () => join(true), { class: "button large" }),
    decline: () => button(t("lobby.decline"), () => act("decline")),
    start: () => button(t("tournament.start.button"), start, { class: "button primary large" }),
    leave: () => button(t(entry ? "tournament.leave_for" : "lobby.leave", chips), () => act("leave")),
    withdraw: () => button(t("tournament.withdraw.verb"), withdraw, { class: "button minor" }),
    cancel: () => button(t("tournament.cancel.verb"), cancel, { class: "button minor" }),
    again: () => h("a", { class: "button", href: path`#/tournaments/new?game=${game}` }, t("tournament.create.title")),
  };

  /** @param {Tournament} tournament @returns {import("../lobby/lists.js").Row[]} */
  return (tournament) => {
    const pairing = tournament.state === "playing" ? ownPairing(tournament) : undefined;
    const match = pairing?.state === "playing" && pairing.match;
    /** @type {import("../lobby/lists.js").Row[]} */
    const toBoard = match ? [[match, () => h("a", { class: "button primary large", href: path`#/matches/${match}` }, t("tournament.to_your_board"))]] : [];
    return toBoard.concat(offered(tournament, takesGuests).map((name) => [name, controls[name]]));
  };
}

/** @param {Tournament} tournament @param {boolean} takesGuests */
function offered(tournament, takesGuests) {
  const { state, players, standings, entry } = tournament;
  const [isOpen, isPlaying, isIn, isOrganiser] = [state === "open", state === "playing", includesMe(players), includesMe([tournament.organiser])];
  const mayJoin = isOpen && !isIn && players.length < tournament.max_players && !isKeptForOthers(tournament);
  const hasResult = tournament.rounds.some(({ pairings }) => pairings.some((pairing) => pairing.match && pairing.state === "ended"));
  const offers = {
    join: mayJoin,
    guest: mayJoin && takesGuests && !tournament.invited.length,
    decline: awaitsMe(tournament),
    start: isOpen && isOrganiser && players.length >= tournament.min_players,
    leave: isOpen && isIn,
    withdraw: isPlaying && standings.some(({ player, out }) => !out && includesMe([player])),
    cancel: isOrganiser && (isOpen || (isPlaying && !(isIn && entry > 0 && hasResult))),
    again: isOrganiser && !isOpen && !isPlaying,
  };
  return Object.entries(offers).flatMap(([name, isOffered]) => (isOffered ? [name] : []));
}
