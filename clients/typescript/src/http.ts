// Calls that give their answer or throw a Refusal, and that are repeated while the hall is away.

import { Refusal } from "./generated/shared/refusal.js";

const ANSWER_WITHIN_MS = 35_000;
const LONGEST_WAIT_MS = 2000;

/** What a method of openapi-fetch gives. */
export interface Answer<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

export const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

export const fetchInTime = (request: Request) => fetch(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]) });

/** `ask` is given how often it has gone unanswered. It must be safe to repeat. */
export async function answerTo<Data>(ask: (failures: number) => Promise<Answer<Data>>, patienceMs: number, url: string): Promise<Data> {
  const until = Date.now() + patienceMs;
  for (let failures = 0; ; failures++) {
    const answer = await ask(failures).catch((cause: unknown) => ({ cause }));
    if ("response" in answer && answer.response.ok) return answer.data as Data;
    const refusal = "response" in answer ? refusalIn(answer, url) : unreachable(answer.cause, url);
    if (refusal.code !== "unavailable" || Date.now() >= until) throw refusal;
    await pause(Math.min(LONGEST_WAIT_MS, 100 * 2 ** failures));
  }
}

function refusalIn({ error, response }: Answer<unknown>, url: string): Refusal {
  if (error instanceof Object && "code" in error) return new Refusal(error);
  // A proxy answers in the place of a hall that is down.
  return new Refusal({ code: response.status >= 500 ? "unavailable" : "not_found", detail: `${url} answered ${response.status}, and not as a hall does` });
}

function unreachable(cause: unknown, url: string): Refusal {
  if (cause instanceof Error && cause.name === "AbortError") throw cause;
  const hint = "document" in globalThis ? "; it may be down, or its cors_origins may not list this page's origin" : "";
  return new Refusal({ code: "unavailable", detail: `cannot reach ${url} (${cause})${hint}` });
}
