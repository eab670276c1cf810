// Runs duel.js. Midway it prints a line, and waits for one.

import { once } from "node:events";
import { argv, stdin, stdout } from "node:process";
import { folderStore } from "stakehall-client/node";
import { duel } from "./duel.js";

const [url, ...names] = argv.slice(2);

async function midway() {
  stdout.write("midway\n");
  await once(stdin, "data");
  stdin.destroy();
}

stdout.write(JSON.stringify(await duel(url, names, midway, { store: folderStore("secrets") })));
