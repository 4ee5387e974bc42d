// Talks to the admin's JSON views.

/** The server understood, and said no: asking again would change nothing. */
export class Refusal extends Error {
  constructor(message, status, reply = {}) {
    super(message);
    Object.assign(this, { status, reply });
  }
}

/** The request may yet succeed. `reason` is "offline", "loggedOut", or "outage" with the server's words. */
export class Interruption extends Error {
  constructor(reason, message = reason) {
    super(message);
    this.reason = reason;
  }
}

const PATIENCE_MS = 60_000;
// Enough for the largest video on a slow line.
const UPLOAD_PATIENCE_MS = 30 * 60_000;

// Read each time, because logging in again replaces it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// Not randomUUID(), which a site served over plain HTTP lacks.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

export const get = (url) => request(url, {});
/** For a question that is too long for an address. It changes nothing. */
export const query = (url, data) => send(url, new URLSearchParams(data));
export const send = (url, body, headers) =>
  request(url, { method: "POST", body, headers: { ...headers, "X-CSRFToken": csrfToken() } });

// The keys of the changes that got no answer. Sent again with its key, a change is made only once.
const unanswered = new Map();

export async function post(url, data = {}) {
  const body = new URLSearchParams(data);
  const change = `${url} ${body}`;
  const key = unanswered.get(change) ?? newId();
  unanswered.delete(change);
  try {
    return await send(url, body, { "Idempotency-Key": key });
  } catch (error) {
    if (error instanceof Interruption) unanswered.set(change, key);
    throw error;
  }
}

async function request(url, options) {
  const signal = AbortSignal.timeout(options.body instanceof FormData ? UPLOAD_PATIENCE_MS : PATIENCE_MS);
  const response = await fetch(url, { ...options, signal, redirect: "manual" }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply?.error) throw new Refusal(reply.error, response.status, reply);
  if (reply && response.ok) return reply;
  if (reply?.outage) throw new Interruption("outage", reply.outage);
  const loggedOut = response?.type === "opaqueredirect" || response?.status === 403;
  throw new Interruption(loggedOut ? "loggedOut" : "offline");
}
