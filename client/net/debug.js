const enabled = new URLSearchParams(location.search).has("debug");

/**
 * Logs to the console if the page's address has ?debug.
 * @param {string} subject
 * @param {...unknown} details
 */
export function debug(subject, ...details) {
  if (enabled) console.log("%s", `${performance.now().toFixed(0)} ms ${subject}:`, ...details);
}
