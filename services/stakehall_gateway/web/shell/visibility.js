// Whether the hall is only for its members, and what the reader has to show for it.

import { adminToken } from "./admin-token.js";
import { session } from "./session.js";
import { State } from "./state.js";

export const membersOnly = new State(false);

/** The reader's login. Where the hall needs one and there is none, the admin's token stands in. */
export const readersToken = () => session.value?.token ?? ((membersOnly.value && adminToken.value) || undefined);

export const isKeptOut = () => membersOnly.value && !readersToken();
