import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "./generated/shared/types.js";

const SUFFIX = ".json";

/** A Store with a file for each key, which only its owner can read. */
export function folderStore(folder: string): Store {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (key: string) => join(folder, encodeURIComponent(key) + SUFFIX);
  return {
    get(key) {
      try {
        return JSON.parse(readFileSync(fileOf(key), "utf8"));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
        throw error;
      }
    },
    set(key, value) {
      const draft = `${fileOf(key)}.${process.pid}`;
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flush: true });
      renameSync(draft, fileOf(key));
    },
    delete: (key) => rmSync(fileOf(key), { force: true }),
    keys: () => readdirSync(folder).flatMap((name) => (name.endsWith(SUFFIX) ? [decodeURIComponent(name.slice(0, -SUFFIX.length))] : [])),
  };
}
