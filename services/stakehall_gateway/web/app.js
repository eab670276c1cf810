// Starts the page.

import { fillPlace } from "./shell/places.js";
import { render, startRouter } from "./shell/router.js";
import { session } from "./shell/session.js";
import { socket } from "./shell/socket.js";
import { language, loadTexts } from "./shell/texts.js";
import { showRefusal } from "./shell/toasts.js";
import { startTopBar } from "./shell/top-bar.js";

await loadTexts();
socket.on("cut_off", showRefusal);
socket.start();
startTopBar();
startRouter();
session.watch(render);
language.watch(render);
fillPlace("page", document.body, { signal: new AbortController().signal });
