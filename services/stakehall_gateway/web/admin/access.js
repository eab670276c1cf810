// Entering and leaving the desk, and calling the API as the admin.

import { adminToken } from "../shell/admin-token.js";
import { Refusal, request } from "../shell/api.js";
import { deviceSecret } from "../shell/device.js";

/** Calls the API as the admin. A token that the hall no longer takes is dropped. @type {typeof request} */
export async function asAdmin(method, path, options) {
  const token = adminToken.value;
  try {
    return await request(method, path, { ...options, token });
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized" && token === adminToken.value) adminToken.set("");
    throw error;
  }
}

/** @param {string} password */
export async function enterByPassword(password) {
  adminToken.set((await request("POST", "/v1/admin/tokens", { body: { password, device: deviceSecret() }, token: "", once: true })).token);
}

/** @param {string} token */
export async function enterByToken(token) {
  await request("GET", "/v1/admin/trail", { query: { limit: 1 }, token, once: true });
  adminToken.set(token);
}

/** The desk stays open until the hall has ended the token, so that nobody walks away from one that still works. */
export async function leaveDesk() {
  await asAdmin("DELETE", "/v1/admin/tokens/current").catch((error) => {
    if (error.code !== "unauthorized") throw error;
  });
  adminToken.set("");
}
