// The other end of a Booth. It answers each message with one, after a first that lists the games.
import "../../wasm_exec.js";
import { streamBundle } from "../common/bundle.js";
import { Core } from "../room/core.js";
import { UNDRAWABLE } from "./projector.js";

// The Booth names this worker after the bundle's version.
streamBundle({ version: self.name }, Core.load).then(serve, ({ message }) => postMessage({ failure: message }));

/** @param {Core} core */
function serve(core) {
  const { replays } = core.call;
  const fail = (core.onCrash = () => postMessage({ failure: UNDRAWABLE }));
  onmessage = ({ data }) => {
    try {
      postMessage({ answer: data.file ? replays.open(data.file) : replays.draw(data.wish) });
    } catch {
      fail();
    }
  };
  postMessage({ answer: core.games });
}
