// A game with no deal.js of its own is checked by `stakehall verify` alone.

export default null;
