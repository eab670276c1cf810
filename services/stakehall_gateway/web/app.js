// Starts the page.

import { startFollowingName } from "./account/own-name.js";
import { startDealWarnings } from "./fairness/pledges.js";
import { startCalls } from "./lobby/calls.js";
import { startNotices } from "./push/subscription.js";
import { startReceipts } from "./receipts/watch.js";
import { startAccountPreferences } from "./shell/account-preferences.js";
import { startBanNotice } from "./shell/ban.js";
import { closeDialogs } from "./shell/dialogs.js";
import { startFieldProblems } from "./shell/field-problems.js";
import { startPendingLogouts } from "./shell/logout.js";
import { render, startRouter } from "./shell/router.js";
import { ROUTES } from "./shell/routes.js";
import { session } from "./shell/session.js";
import { socket } from "./shell/socket.js";
import { language, loadTexts } from "./shell/texts.js";
import { showRefusal } from "./shell/toasts.js";
import { startTopBar } from "./shell/top-bar.js";
import { membersOnly } from "./shell/visibility.js";

// No top-level await: other packs import this one, and Safari runs them too early if it is still waiting.
loadTexts().then(() => {
  socket.start(showRefusal);
  startTopBar();
  startCalls();
  startBanNotice();
  startDealWarnings();
  startAccountPreferences();
  startPendingLogouts();
  startFollowingName();
  startNotices();
  startReceipts();
  startFieldProblems();
  startRouter(ROUTES);
  session.watch(closeDialogs);
  session.watch(render);
  language.watch(render);
  membersOnly.watch(() => session.value || render());
});
