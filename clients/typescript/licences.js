import { readFileSync } from "node:fs";

/** The licences of the packages that a bundle holds, as comments for its top. */
export function licencesOf(...names) {
  const comments = names.map((name) => {
    const read = (file) => readFileSync(new URL(`../../node_modules/${name}/${file}`, import.meta.url), "utf8").trim();
    return `/*! ${name} ${JSON.parse(read("package.json")).version}\n\n${read("LICENSE")}\n*/`;
  });
  return comments.join("\n");
}
