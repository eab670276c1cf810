// The host's choice of how well the bots play. It is remembered from game to game.

import { choice } from "../shell/controls.js";
import { remembered } from "../shell/state.js";
import { t } from "../shell/texts.js";

const lastLevel = remembered("bot_level", "normal");

/** A game with one level has no element. @param {GameDetail} game */
export function botLevelField({ bot_levels: levels }) {
  const chosen = levels.includes(lastLevel.value) ? lastLevel.value : "normal";
  const pills = choice(t("hall.bot_level"), levels.map((level) => [level, t(`hall.levels.${level}`)]), [chosen], {
    onChange: (level) => lastLevel.set(level),
  });
  return { element: levels.length > 1 ? pills.element : null, value: () => pills.values()[0] };
}
