// Builds dist/ from src/, the code that is shared with the hall's page, and what describe.py prints, which it reads from stdin.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";
import { licencesOf } from "./licences.js";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const GENERATED = "src/generated";
const { api, games } = await json(process.stdin);

/** The package depends on @noble, in place of the page's bundled copy. */
function copySharedCode() {
  const shared = `${GENERATED}/shared`;
  cpSync("../../services/stakehall_gateway/web/client", shared, { recursive: true });
  rmSync(`${shared}/noble`, { recursive: true });
  cpSync("src/noble", `${shared}/noble`, { recursive: true });
  renameSync(`${shared}/types.d.ts`, `${shared}/types.ts`);
}

function copyDeals() {
  mkdirSync(`${GENERATED}/deals`);
  const dealt = Object.keys(games).filter((game) => existsSync(`../../modules/${game}/deal.js`));
  for (const game of dealt) {
    const code = readFileSync(`../../modules/${game}/deal.js`, "utf8");
    writeFileSync(`${GENERATED}/deals/${game}.js`, code.replaceAll('"/web/client/', '"../shared/'));
  }
  const entries = Object.entries(games).map(([game, { has_chance: hasChance }]) => `${game}: { hasChance: ${hasChance}${dealt.includes(game) ? `, deal: ${game}` : ""} },`);
  const lines = [
    'import type { DealModule } from "./shared/proof/verdict.js";',
    ...dealt.map((game) => `import * as ${game} from "./deals/${game}.js";`),
    `export const GAMES: Record<string, { hasChance: boolean; deal?: DealModule }> = {\n${entries.join("\n")}\n};`,
  ];
  writeFileSync(`${GENERATED}/games.ts`, lines.join("\n"));
}

/** As declarations, which the compiler neither checks nor copies. */
function writeDeclarations(name, text) {
  for (const folder of [GENERATED, "dist/generated"]) writeFileSync(`${folder}/${name}.d.ts`, text);
}

/** A JSON Schema and its definitions as OpenAPI components, with names that no other schema has. */
function asComponents(name, schema, definitions = {}) {
  const parts = Object.entries(definitions).filter(([, part]) => part !== schema);
  const named = Object.fromEntries([[name, schema], ...parts.map(([part, defined]) => [`${name}.${part}`, defined])]);
  return JSON.parse(JSON.stringify(named).replaceAll("#/$defs/", `#/components/schemas/${name}.`));
}

async function writeTypes() {
  mkdirSync("dist/generated", { recursive: true });
  writeDeclarations("api", astToString(await openapiTS(api)));
  const schemas = {};
  for (const [game, { view, events }] of Object.entries(games)) {
    // The other branch is the empty view, which the client turns into null.
    Object.assign(schemas, asComponents(`${game}.view`, view.anyOf[0], view.$defs), asComponents(`${game}.event`, events.$defs.AnyEvent, events.$defs));
  }
  const types = astToString(await openapiTS({ openapi: "3.1.0", info: api.info, components: { schemas } }));
  const entries = Object.keys(games).map((game) => `${game}: { view: components["schemas"]["${game}.view"]; event: components["schemas"]["${game}.event"] };`);
  writeFileSync(`${GENERATED}/views.ts`, `${types}\nexport interface Games {\n${entries.join("\n")}\n}`);
}

for (const folder of [GENERATED, "dist"]) rmSync(folder, { recursive: true, force: true });
copySharedCode();
copyDeals();
await writeTypes();
execFileSync(process.execPath, [fileURLToPath(import.meta.resolve("typescript/bin/tsc"))], { stdio: "inherit" });
// For a page that has no bundler.
buildSync({
  absWorkingDir: process.cwd(),
  entryPoints: ["dist/index.js"],
  outfile: "dist/browser.js",
  bundle: true,
  format: "esm",
  minify: true,
  banner: { js: licencesOf("@noble/hashes", "@noble/ed25519", "openapi-fetch") },
});
