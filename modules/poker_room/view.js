import { h, set } from "/web/kit/dom.js";
import { betControls } from "/web/kit/poker/controls.js";
import { blindsBadge, pokerTable } from "/web/kit/poker/table.js";
import { shownName } from "/web/shell/texts.js";

/** Check/Fold and Call any. A second press takes one back. @param {Stage} stage */
function preActions(stage) {
  const buttons = ["check_fold", "call_any"].map((name) => {
    const button = h("button", { type: "button", class: "button", "data-pre": name }, stage.t(`ui.pre.${name}`));
    button.onclick = () => stage.send(`pre ${button.ariaPressed === "true" ? "none" : name}`);
    return button;
  });
  const element = h("div", { class: "poker-presets", role: "group", "aria-label": stage.t("ui.pre.title") }, buttons);
  return (/** @type {string | null} */ chosen) => {
    for (const button of buttons) set(button, { "aria-pressed": button.dataset.pre === chosen });
    return element;
  };
}

/**
 * The hooks say what the viewer may do: the room's screen lets them sit, and the admin's observer does not.
 * @param {HTMLElement} root @param {Stage} stage @param {PokerHooks} [hooks] @returns {Board<RoomView>}
 */
export function mount(root, stage, hooks = {}) {
  const [table, controls, pre] = [pokerTable(stage, hooks), betControls(stage), preActions(stage)];
  const isObserver = Boolean(hooks.onRemove) && !hooks.onSit;
  root.append(h("div", { class: "poker on-dark" }, table.element, !isObserver && controls.element));

  /** The bot's seat that the viewer is waiting for. @param {RoomView} view */
  const claimOf = ({ seats }) => seats.find((sitter) => sitter?.claimed_by && sitter.claimed_by === hooks.viewer?.());

  /** @param {Snapshot<RoomView>} snapshot @returns {PokerSitter[]} */
  function sittersOf({ view, seat: mine, bots }) {
    const mayRemove = Boolean(hooks.onRemove) && (isObserver || mine !== null);
    return view.seats.flatMap((sitter, seat) => {
      if (!sitter) return [];
      const { player, stack, status, stands_at: until, claimed_by: claimant } = sitter;
      const dealt = view.dealt[seat] === player ? view.hand?.players.find((one) => one.seat === seat) : undefined;
      const isNext = status === "playing" && !dealt && view.hand;
      const state = claimant ? "claimed" : isNext ? "posting" : status;
      const note = state === "playing" ? undefined : stage.t(`ui.status.${state}`);
      return { seat, player, stack, dealt, note, until, isRemovable: mayRemove && bots.includes(seat) && status !== "leaving" };
    });
  }

  /** @param {Snapshot<RoomView>} snapshot @returns {PokerScene} */
  function sceneOf(snapshot) {
    const { hand, counts, seats, ...view } = snapshot.view;
    const maySit = hooks.onSit && view.is_open && snapshot.seat === null && !claimOf(snapshot.view);
    const people = counts && [
      h("span", {}, stage.t("ui.online", { count: counts.seated })),
      counts.bots > 0 && h("span", {}, stage.t("ui.bots", { count: counts.bots })),
    ];
    return {
      snapshot,
      hand,
      sitters: sittersOf(snapshot),
      names: view.dealt,
      badges: [people, blindsBadge(stage, hand && hand.phase !== "over" ? hand.blinds : view.blinds, hand?.number)],
      free: maySit ? seats.flatMap((sitter, seat) => (sitter ? [] : seat)) : [],
      meter: view.meter,
      rabbitUntil: view.rabbit_until,
      isRabbitSilent: !view.terms.rabbit_sound,
    };
  }

  /** What the bar offers to a viewer who is not betting.
   * @param {Snapshot<RoomView>} snapshot @param {PokerScene} scene
   * @returns {{words: string, actions?: import("/web/kit/actions.js").Action[]}} */
  function prompt({ view, seat, bots }, { free = [], sitters }) {
    const say = (/** @type {string} */ key, values = {}) => stage.t(`ui.prompts.${key}`, values);
    const status = seat === null ? undefined : view.seats[seat]?.status;
    if (!view.is_open) return { words: say("closed") };
    const claim = claimOf(view);
    if (claim) return { words: say("claimed", { name: shownName(claim.player) }), actions: [{ label: stage.t("ui.stop_waiting"), move: "stand" }] };
    const hasBotsSeat = hooks.onSit && seat === null && bots.some((bot) => !view.seats[bot]?.claimed_by);
    if (free.length || hasBotsSeat) {
      const sit = { id: "sit", label: stage.t("ui.sit_down"), run: () => hooks.onSit?.(), tone: /** @type {const} */ ("primary") };
      const chips = Math.min(view.terms.starting_stack, view.terms.max_buy_in || Infinity);
      const words = hooks.whyUnseated?.() || say(free.length ? "sit" : "sit_for_bot", { chips });
      return { words, actions: [sit, { id: "buy_in", label: stage.t("ui.buy_in.open"), run: hooks.onBuyIn }] };
    }
    if (!status) return { words: hooks.whyUnseated?.() || stage.t("ui.watching") };
    if (status === "away") {
      const wait = { label: stage.t("ui.back.wait"), move: "back wait" };
      return { words: say("away"), actions: [{ label: stage.t("ui.back.post"), move: "back post", tone: "primary" }, wait] };
    }
    if (status === "leaving" || status === "waiting") return { words: say(status) };
    if (sitters.length > 1) return { words: say(view.own?.skips_next_hand ? "sealed" : "next_hand") };
    const addBot = { label: stage.t("ui.add_bot"), move: "addbot", tone: /** @type {const} */ ("primary") };
    return { words: say("alone"), actions: view.terms.players_add_bots ? [addBot] : [] };
  }

  return {
    drawsSeats: true,
    ownSounds: ["rabbit_shown"],
    update(snapshot, events) {
      const scene = sceneOf(snapshot);
      controls.show(scene, { waiting: snapshot.view.can_pre && pre(snapshot.view.pre), ...prompt(snapshot, scene) });
      return table.update(scene, events);
    },
  };
}
