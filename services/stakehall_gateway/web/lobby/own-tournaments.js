// The player's tournaments in the bar of calls: invitations, a start that is near, and the wait between rounds.

import { h } from "../kit/dom.js";
import { path } from "../shell/api.js";
import { socket } from "../shell/socket.js";
import { remembered } from "../shell/state.js";
import { t } from "../shell/texts.js";
import { HOUR_MS } from "../shell/times.js";
import { isOverDays } from "../terms/options.js";
import { awaitsMe, engagements, includesMe } from "./engagements.js";
import { placed } from "./lists.js";

const MOST_REMEMBERED = 20;

/** The tournaments that need no call any more: an invitation that was looked at, or a knockout that the player is out of. */
const quiet = remembered("quiet tournaments", /** @type {string[]} */ ([]));

/** A tournament's own screen knows more, and sooner, than the news tells. @param {Tournament} tournament */
export function learnTournament(tournament) {
  const { id, state, organiser, players, invited, standings } = tournament;
  const isDone = includesMe(players) ? standings.some(({ player, out }) => out && includesMe([player])) : includesMe(invited);
  if (isDone !== quiet.value.includes(id)) quiet.set(isDone ? [id, ...quiet.value].slice(0, MOST_REMEMBERED) : quiet.value.filter((other) => other !== id));
  const isMine = ["open", "playing"].includes(state) && includesMe([organiser, ...players, ...invited]);
  const { tournaments } = engagements.value;
  const summary = { ...tournament, rounds: undefined, standings: undefined };
  if (isMine || tournaments.some((each) => each.id === id)) engagements.set({ ...engagements.value, tournaments: placed(tournaments, summary, (each) => each.id, isMine) });
}

/** None shows above a board, which needs the room. @returns {import("./call-kinds.js").Call[]} */
export function tournamentCalls() {
  const { tournaments, matches } = engagements.value;
  return tournaments.flatMap((tournament) => {
    const { name, state, players, withdrawn, starts_at: startsAt } = tournament;
    const id = path`#/tournaments/${tournament.id}`;
    const isAtBoard = matches.some((live) => live.tournament?.id === tournament.id);
    if (isAtBoard || quiet.value.includes(tournament.id) || [id, "#/matches/"].some((start) => location.hash.startsWith(start))) return [];
    /** @param {"offer" | "wait"} kind @param {string} text @param {number | null} [until] */
    const call = (kind, text, until) => [{ kind, id, words: t(text, { name }), until, controls: () => h("a", { class: "button", href: id }, t("lobby.mine.look")) }];
    if (!includesMe(players)) return awaitsMe(tournament) ? call("offer", "tournament.calls.invited") : [];
    if (state === "open") return startsAt && startsAt - socket.now() < HOUR_MS ? call("wait", "tournament.calls.starts", startsAt) : [];
    return isOverDays(tournament) || includesMe(withdrawn) ? [] : call("wait", "tournament.calls.playing");
  });
}
