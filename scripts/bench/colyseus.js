// Measures Colyseus at 30 Hz with its own prediction and a 100 ms buffer, as
// BenchmarkKeyPress measures Roundtable. Arguments: round trip in ms, and presses.
// Prints the mean ms from a key press to the mover's screen, and to another player's.
import { setTimeout as sleep } from "node:timers/promises";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { Predict } from "@colyseus/sdk/predict";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [roundTrip, presses] = process.argv.slice(2).map(Number);
const [port, rate, frameMs] = [2567, 30, 1000 / 60];

const Player = schema({ x: t.float32() }, "Player");
const State = schema({ players: t.map(Player) }, "State");
const Input = schema({ right: t.boolean() }, "Input");

/** @param {{x: number}} player @param {{right: boolean}} input @param {number} seconds */
function move(player, input, seconds) {
  if (input.right) player.x += 120 * seconds;
}

class Track extends Room {
  state = new State();
  inputs = this.defineInput(Input);
  patchRate = 1000 / rate;

  onCreate() {
    this.setFixedTimestep((step) => {
      for (const [id, player] of this.state.players) {
        for (const input of this.inputs.get(id)) move(player, input, step.dt);
      }
    }, rate);
  }

  /** @param {{sessionId: string}} client */
  onJoin(client) {
    this.state.players.set(client.sessionId, new Player({ x: 0 }));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("track", Track);
await server.listen(port, "127.0.0.1");
if (roundTrip) server.simulateLatency(roundTrip);

const join = () => new Client(`ws://127.0.0.1:${port}`).joinOrCreate("track");
const [mover, watcher] = [await join(), await join()];
while (![mover, watcher].every((room) => room.state?.players?.size === 2)) await sleep(10);

const input = mover.input();
const screens = [mover, watcher].map((room) => ({
  predict: Predict.get(room, { mode: "lerp", delay: 100 }),
  player: room.state.players.get(mover.sessionId),
}));
screens[0].predict.reconciler(screens[0].player, { input, step: (step, player, keys) => move(player, keys, step.dt) });
screens[1].predict.attach(screens[1].player, { x: "lerp" });

let held = false;
let drawn = [0, 0];
/** @type {() => void} */
let onFrame = () => {};
setInterval(() => {
  for (let due = screens[0].predict.tick(); due > 0; due--) {
    input.data.right = held;
    input.send();
  }
  screens[1].predict.tick();
  drawn = screens.map(({ predict, player }) => predict.value(player, "x"));
  onFrame();
}, frameMs);

const totals = [0, 0];
await sleep(2000);
for (let press = 0; press < presses; press++) {
  await sleep(600 + 7 * press);
  const [before, pressedAt, seen] = [drawn, performance.now(), [false, false]];
  held = true;
  await new Promise((resolve) => {
    onFrame = () =>
      drawn.forEach((x, i) => {
        if (seen[i] || x < before[i] + 0.01) return;
        seen[i] = true;
        totals[i] += performance.now() - pressedAt;
        if (seen[0] && seen[1]) resolve(undefined);
      });
  });
  held = false;
}
console.log("result", ...totals.map((total) => total / presses));
process.exit(0);
