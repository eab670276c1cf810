import { h, put } from "../kit/dom.js";
import { t } from "../shell/texts.js";
import { refusalInWords } from "../shell/toasts.js";

/**
 * A form of the profile's. It shows a refusal in itself, and keeps what was typed.
 * @param {{verb: string, kind?: string, cancel?: Child, ownWords?: Record<string, string>}} look `ownWords` has a text's key for a refusal's code.
 * @param {Child[]} fields @param {() => Promise<unknown>} work
 */
export function accountForm({ verb, kind = "", cancel, ownWords = {} }, fields, work) {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: `button ${kind}` }, verb);

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    put(problem);
    try {
      await work();
    } catch (error) {
      const own = ownWords[/** @type {Json} */ (error).code];
      put(problem, own ? t(own) : refusalInWords(error));
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      submit.disabled = false;
    }
  }

  return h("form", { class: "stack", onsubmit }, fields, problem, h("div", { class: cancel ? "row end" : "row" }, cancel, submit));
}
