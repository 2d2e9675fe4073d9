// Runs the PeerJS server on a free port of loopback, with room for a load test, and prints the port.
import { PeerServer } from "peer";

PeerServer({ host: "127.0.0.1", port: 0, concurrent_limit: 100000, alive_timeout: 3600000 }, (server) => {
  console.log("port", /** @type {import("node:net").AddressInfo} */ (server.address()).port);
});
