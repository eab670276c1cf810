// What a host chooses: the seats, the game's options, the stake and who is invited.

import { h } from "../kit/dom.js";
import { choice, field } from "../shell/controls.js";
import { formatNumber, t, textsOf } from "../shell/texts.js";
import { membersOnly } from "../shell/visibility.js";

const MAX_STAKE = 1e12;
const STAKES = [0, 10, 50, 100];

/** @param {GameDetail} game @param {string} invited Names to start with. */
export function termsForm(game, invited) {
  const counts = game.seats.counts.map(String);
  const seats = choice(t("hall.seats"), counts.map((count) => [count, count]), counts.slice(0, 1));
  const drawn = Object.keys(game.options).filter((name) => ["list", "text"].includes(game.option_details[name].kind));
  const options = drawn.map((name) => ({ name, ...optionField(game, name) }));
  const stake = stakeField(game);
  const invite = h("input", { autocomplete: "off", autocapitalize: "none", maxlength: 300, value: invited });
  const names = () => invite.value.split(/[\s,]+/).filter(Boolean);
  const watchers = watchersField(invite, () => names().length > 0);
  return {
    table: [counts.length > 1 && seats.element, options.map(({ element }) => element)],
    stake: stake.element,
    invite: [field(t("hall.invite"), invite, t("hall.invite_hint")), watchers.element],
    /** Hears of a change to who is invited, or who may watch. @param {() => unknown} listener */
    onInvite: (listener) => [invite, watchers.element].forEach((each) => each.addEventListener("input", listener)),
    isPrivate: watchers.isPrivate,
    isValid: () => stake.input.reportValidity(),
    invited: names,
    terms: () => ({
      stake: stake.input.valueAsNumber,
      seats: Number(seats.values()[0]),
      options: Object.fromEntries(options.map(({ name, value }) => [name, value()])),
    }),
  };
}

/** Until the host chooses, a table is private if somebody is invited.
 * @param {HTMLElement} invite @param {() => boolean} isAnyoneInvited */
function watchersField(invite, isAnyoneInvited) {
  const { element, values } = choice(t("hall.watchers"), [["anyone", t(membersOnly.value ? "hall.all_members" : "hall.anyone")], ["players", t("hall.players_only")]], []);
  const hint = element.appendChild(h("small", {}, t("hall.private_hint")));
  const isPrivate = () => values()[0] === "players";
  const explain = () => (hint.hidden = !isPrivate());
  const follow = () => {
    element.querySelectorAll("input")[Number(isAnyoneInvited())].checked = true;
    explain();
  };
  follow();
  invite.addEventListener("input", follow);
  element.addEventListener("input", explain);
  element.addEventListener("input", () => invite.removeEventListener("input", follow));
  return { element, isPrivate };
}

/** @param {GameDetail} game */
function stakeField({ min_stake: least, max_stake: most, fee_percent: fee }) {
  const input = h("input", { type: "number", required: true, min: 0, max: most ?? MAX_STAKE, value: 0, "aria-label": t("hall.stake_amount") });
  const offered = STAKES.filter((stake) => !stake || (stake >= least && stake <= (most ?? stake)));
  const presets = choice(t("hall.stake"), offered.map((stake) => [`${stake}`, stake || t("hall.free")]), ["0"], {
    onChange: (stake) => (input.value = stake),
  });
  input.addEventListener("input", () => {
    for (const preset of presets.element.querySelectorAll("input")) preset.checked = preset.value === input.value;
  });
  presets.element.lastElementChild?.append(input);
  presets.element.append(h("small", {}, t("hall.stake_hint", { fee: formatNumber(fee) })));
  return { element: presets.element, input };
}

/** Ticks for an option with a list of choices, and a line of text for any other.
 * @param {GameDetail} game @param {string} name @returns {{element: HTMLElement, value: () => unknown}} */
function optionField(game, name) {
  const { word } = textsOf(game.texts);
  const label = name === "rules" ? t("hall.variations") : word(name);
  const configured = game.config[game.options[name]];
  if (game.choices[name]) {
    const ticks = choice(label, game.choices[name].map((item) => [item, word(item)]), configured, { many: true });
    return { element: ticks.element, value: ticks.values };
  }
  const input = h("input");
  return { element: field(label, input, t("hall.option_hint")), value: () => input.value };
}
