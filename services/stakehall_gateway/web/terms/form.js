// What a host chooses: the seats, the game's options, the stake and who is invited.

import { h } from "../kit/dom.js";
import { choice, field } from "../shell/controls.js";
import { formatNumber, t } from "../shell/texts.js";
import { membersOnly } from "../shell/visibility.js";
import { optionsForm } from "./options-form.js";

const MAX_STAKE = 1e12;
const STAKES = [0, 10, 50, 100];

/** @param {GameDetail} game @param {{invited?: string, hasHost?: boolean}} settings `invited` has names to start with. */
export function termsForm(game, { invited = "", hasHost = true }) {
  const counts = game.seats.counts.map(String);
  const seats = choice(t("hall.seats"), counts.map((count) => [count, count]), counts.slice(0, 1));
  const options = optionsForm(game, hasHost);
  const stake = stakeField(game);
  const invite = h("input", { autocomplete: "off", autocapitalize: "none", maxlength: 300, value: invited });
  const names = () => invite.value.split(/[\s,]+/).filter(Boolean);
  const watchers = watchersField(invite, () => names().length > 0);
  return {
    table: [counts.length > 1 && seats.element, options.element],
    stake: stake.element,
    invite: [field(t("hall.invite"), invite, t("hall.invite_hint")), watchers.element],
    /** Hears of a change to who is invited, or who may watch. @param {() => unknown} listener */
    onInvite: (listener) => [invite, watchers.element].forEach((each) => each.addEventListener("input", listener)),
    isPrivate: watchers.isPrivate,
    isValid: () => options.isValid() && stake.input.reportValidity(),
    hasValidOptions: options.isValid,
    explain: options.explain,
    invited: names,
    terms: () => ({
      stake: stake.input.valueAsNumber,
      seats: Number(seats.values()[0]),
      options: options.chosen(),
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

/** @param {GameDetail} game @param {string} [text] The key of its legend. Those of its label and hint begin with it. */
export function stakeField({ min_stake: least, max_stake: most, fee_percent: fee }, text = "hall.stake") {
  const input = h("input", { type: "number", required: true, min: 0, max: most ?? MAX_STAKE, value: 0, "aria-label": t(`${text}_amount`) });
  const offered = STAKES.filter((stake) => !stake || (stake >= least && stake <= (most ?? stake)));
  const presets = choice(t(text), offered.map((stake) => [`${stake}`, stake || t("hall.free")]), ["0"], {
    onChange: (stake) => (input.value = stake),
  });
  input.addEventListener("input", () => {
    for (const preset of presets.element.querySelectorAll("input")) preset.checked = preset.value === input.value;
  });
  presets.element.lastElementChild?.append(input);
  presets.element.append(h("small", {}, t(`${text}_hint`, { fee: formatNumber(fee) })));
  return { element: presets.element, input };
}
