// A player's socket, with what only a program needs: it connects when it is first used, and it gives up in the end.

import WebSocket from "#websocket";
import { Refusal } from "./generated/shared/refusal.js";
import { HallSocket } from "./generated/shared/socket.js";
import type { Step } from "./generated/shared/types.js";

export class Live extends HallSocket<Step> {
  #patienceMs: number;
  #welcome: Promise<void> | undefined;
  #settle: { resolve(): void; reject(refusal: Refusal): void } | undefined;
  #givingUp: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, patienceMs: number, options: { token(): string | undefined; keyFor(match: string): { key?: string } }) {
    const address = `${url.replace(/^http/, "ws")}/v1/ws`;
    super({ open: () => new WebSocket(address), hello: () => ({ token: options.token() }), keyFor: options.keyFor });
    this.#patienceMs = patienceMs;
    this.on("online", (isOnline: boolean) => {
      if (!isOnline) {
        this.#givingUp ??= setTimeout(() => this.close(new Refusal({ code: "unavailable", detail: `cannot open a socket to ${address}` })), patienceMs);
        return;
      }
      this.#stopGivingUp();
      this.#settle?.resolve();
    });
    this.on("turned_away", (refusal: Refusal) => ["unauthorized", "banned"].includes(refusal.code) && this.close(refusal));
  }

  /** Connects if need be, and waits for the first welcome. */
  ready(): Promise<void> {
    return (this.#welcome ??= new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
      this.connect();
    }));
  }

  override close(refusal: Refusal): void {
    this.#stopGivingUp();
    this.#settle?.reject(refusal);
    this.#welcome = this.#settle = undefined;
    super.close(refusal);
  }

  /** The present snapshot and each later one, up to the match's last. */
  async *steps(match: string): AsyncGenerator<Step, void> {
    await this.ready();
    const inbox: (Step | Refusal)[] = [];
    const watch = new AbortController();
    let wake = () => {};
    const put = (news: Step | Refusal) => (inbox.push(news), wake());
    this.watch(match, { onState: put, onRefused: put, patienceMs: this.#patienceMs }, watch.signal);
    try {
      for (let version = 0; ; ) {
        const news = inbox.shift();
        if (news instanceof Refusal) throw news;
        if (!news) await new Promise<void>((done) => (wake = done));
        else if (news.version > version) {
          version = news.version;
          yield news;
          if (news.result) return;
        }
      }
    } finally {
      watch.abort();
    }
  }

  #stopGivingUp(): void {
    clearTimeout(this.#givingUp);
    this.#givingUp = undefined;
  }
}
