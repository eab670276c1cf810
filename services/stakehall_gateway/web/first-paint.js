// A classic script, so that the chosen theme is there before anything is painted.
document.documentElement.dataset.theme =
  /(?:^|; )theme=([a-z]+)/.exec(document.cookie)?.[1] ??
  (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
