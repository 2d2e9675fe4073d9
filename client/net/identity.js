/** @import { Visit } from "../common/visit.js" */

const CHANNEL = "roundtable.secrets";
const ANSWER_WAIT_MS = 1000;

/** A random number from 1 to 2^32 - 1. */
export const randomTag = () => crypto.getRandomValues(new Uint32Array(1))[0] || 1;

// crypto.randomUUID needs a secure context, which a page on a LAN is not.
function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Gives the visit a secret that no other open page uses, and defends it from then on.
 *
 * A reload finds its visit closed, and keeps the secret. A visit that is still
 * open was either copied from a live tab ("Duplicate tab") or left by a page
 * that crashed or was discarded. Only in the first case does anyone answer.
 * @param {Visit} visit
 */
export async function claimSecret(visit) {
  const channel = new BroadcastChannel(CHANNEL);
  if (!visit.secret || (visit.open && (await isInUse(channel, visit.secret)))) {
    visit.secret = newSecret();
    delete visit.seatedAt;
  }
  visit.open = true;
  channel.onmessage = ({ data }) => {
    if (visit.open && data.wanted === visit.secret) channel.postMessage({ taken: data.wanted });
  };
}

/**
 * @param {BroadcastChannel} channel
 * @param {string} secret
 * @returns {Promise<boolean>}
 */
function isInUse(channel, secret) {
  return new Promise((resolve) => {
    channel.onmessage = ({ data }) => {
      if (data.taken === secret) resolve(true);
    };
    channel.postMessage({ wanted: secret });
    setTimeout(resolve, ANSWER_WAIT_MS, false);
  });
}
