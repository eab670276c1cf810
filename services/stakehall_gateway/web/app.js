// Starts the page.

import { startCalls } from "./lobby/calls.js";
import { startAccountTheme } from "./shell/account-theme.js";
import { startBanNotice } from "./shell/ban.js";
import { fillPlace } from "./shell/places.js";
import { render, startRouter } from "./shell/router.js";
import { session } from "./shell/session.js";
import { socket } from "./shell/socket.js";
import { language, loadTexts } from "./shell/texts.js";
import { startTopBar } from "./shell/top-bar.js";

await loadTexts();
socket.start();
startTopBar();
startCalls();
startBanNotice();
startAccountTheme();
startRouter();
session.watch(render);
language.watch(render);
fillPlace("page", document.body, { signal: new AbortController().signal });
