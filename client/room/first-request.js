// The room's page holds this script, so that its socket and large files are on their way before anything is laid out.
// signaling.js takes the socket over, and preload.js the bundle's download. Like start.js, it is ES5.
(function () {
  "use strict";
  var given = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  var url = String(given.bundle);
  if (!window.AbortController || !window.WebAssembly || window.origin === "null") return; // start.js says why

  // A socket that opens during the bundle's download takes as long as that does.
  if (given.socket && window.WebSocket) {
    window.roundtableSocket = { socket: new WebSocket(new URL(given.socket, location.href).href.replace("http", "ws")), at: performance.now() };
  }

  // WebKit would answer the hint from its memory, stale or failed, even on a reload.
  if (!/Apple/.test(navigator.vendor)) {
    var hint = document.createElement("link");
    hint.rel = "modulepreload";
    hint.href = String(given.script);
    document.head.appendChild(hint);
  }

  if (/\.bin$/.test(url) && !("DecompressionStream" in window)) return; // it cannot unpack an export's bundle
  var stall = new AbortController();
  var response = fetch(url, { signal: stall.signal });
  response.catch(function () {}); // whoever takes it over reports that
  window.roundtableDownload = { response: response, stall: stall };
})();
