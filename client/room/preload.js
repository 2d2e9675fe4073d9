// Starts the slow parts of joining. The page runs this first, while its other modules are still on their way.
import { serverInfo } from "../common/server.js";
import { Core } from "./core.js";

export const loadingCore = Core.load();
export const loadingInfo = serverInfo();
// main.js reports a failure, but may not be here yet.
Promise.allSettled([loadingCore, loadingInfo]);

// A page's first connection starts WebRTC's threads, which would otherwise hold up the first link.
if (typeof RTCPeerConnection !== "undefined") new RTCPeerConnection().close();
