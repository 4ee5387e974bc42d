// Talks to the admin's JSON views.

/** The server understood, and said no: asking again would change nothing. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The request may yet succeed. `reason` is "offline" or "loggedOut". */
export class Interruption extends Error {
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

const PATIENCE_MS = 60_000;

export const get = (url) => request(url, {});

export function post(url, data = {}) {
  // Read each time, because logging in again replaces it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const body = new URLSearchParams(data);
  return request(url, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

async function request(url, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { ...options, signal, redirect: "manual" }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply?.error) throw new Refusal(reply.error, response.status);
  if (reply && response.ok) return reply;
  const loggedOut = response?.type === "opaqueredirect" || response?.status === 403;
  throw new Interruption(loggedOut ? "loggedOut" : "offline");
}
