// Runs inside index.html, before anything is painted: sets the theme, and asks early for what the first screen needs.
{
  const { dataset } = /** @type {HTMLElement} */ (document.currentScript);
  /** @type {Record<string, string[]>} */
  const preloads = JSON.parse(String(dataset.preloads));
  /** @param {Partial<HTMLLinkElement>} link */
  const ask = (link) => document.head.append(Object.assign(document.createElement("link"), link));

  window.preload = (key) => {
    for (const file of preloads[key]?.splice(0) ?? []) {
      ask({ href: dataset.static + file, ...(file.endsWith(".js") ? { rel: "modulepreload" } : { rel: "preload", as: "style" }) });
    }
  };

  document.documentElement.dataset.theme =
    /(?:^|; )theme=([a-z]+)/.exec(document.cookie)?.[1] ??
    (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  let lang = navigator.language;
  try {
    lang = JSON.parse(localStorage.getItem(`${location.pathname === "/" ? "" : location.pathname}language`) ?? "null") ?? lang;
  } catch {
    // Storage is switched off.
  }
  ask({ href: `v1/texts?${new URLSearchParams({ lang, desk: "false" })}`, rel: "preload", as: "fetch", crossOrigin: "anonymous" });
  window.preload(`#/${location.hash.split(/[/?]/)[1] ?? ""}`);
}
