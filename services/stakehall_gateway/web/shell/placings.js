// Finishing places.

/** Whether a result's places say more than who won and who lost. @param {number[]} places */
export const tellsLosersApart = (places) => new Set(places).size > 2;
