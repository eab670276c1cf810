// How strong one's hand is against random ones. A worker samples it, once for each question.

import { h, put, set } from "../dom.js";

const WEAK_BELOW = 35;
const STRONG_ABOVE = 65;

/** @param {Stage} stage */
export function strengthMeter(stage) {
  const label = stage.t("ui.strength");
  const figure = h("b");
  const element = h("div", { class: "poker-meter", role: "meter", "aria-label": label, title: label, hidden: true }, h("i"), figure);
  /** @type {Worker | undefined} */
  let worker;
  let asked = "";

  /** @param {MessageEvent<{key: string, share: number}>} message */
  function hear({ data: { key, share } }) {
    if (key !== asked) return;
    const percent = Math.round(share * 100);
    const level = percent < WEAK_BELOW ? "weak" : percent > STRONG_ABOVE ? "strong" : "fair";
    set(element, { hidden: false, "aria-valuenow": percent, "data-level": level, vars: { share } });
    put(figure, `${percent}%`);
  }

  stage.signal.addEventListener("abort", () => worker?.terminate());
  return {
    element,
    /** @param {import("./odds.js").Question | null} question */
    show(question) {
      const key = JSON.stringify(question);
      if (key === asked) return;
      asked = key;
      if (!question) return void (element.hidden = true);
      worker ??= Object.assign(new Worker(import.meta.resolve("/web/kit/poker/meter-worker.js"), { type: "module" }), { onmessage: hear });
      worker.postMessage({ key, question });
    },
  };
}
