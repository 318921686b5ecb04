// Requests to faceband's server. One that hangs fails in the end, so that it can be made again.
import { Refused } from "./dom.js";

const patienceMS = { call: 15_000, download: 120_000 };

/** @type {(address: string, options: RequestInit, ms: number) => Promise<Response>} */
async function request(address, options, ms) {
  const reply = await fetch(address, { ...options, signal: AbortSignal.timeout(ms) });
  if (reply.ok) return reply;
  const { error } = await reply.json();
  throw reply.status < 500 ? new Refused(error) : new Error(error);
}

/** @type {(name: string, body?: object, headers?: Record<string, string>) => Promise<any>} */
export async function call(name, body = {}, headers = {}) {
  const options = { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
  const reply = await request(`api/${name}`, options, patienceMS.call);
  return reply.json();
}

/** @param {string} address */
export async function download(address) {
  const reply = await request(address, {}, patienceMS.download);
  return reply.blob();
}
