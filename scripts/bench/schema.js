// Prints the mean size of a @colyseus/schema patch over a trace that comes as JSON on standard input.
// Arguments: the types of a position and of a velocity.
import { json } from "node:stream/consumers";
import { Encoder, schema, t } from "@colyseus/schema";

/** @typedef {Record<string, number>[]} Entities */
const updates = /** @type {{players: Entities, items: Entities}[]} */ (await json(process.stdin));
const [position, velocity] = process.argv.slice(2).map((type) => t[/** @type {"int16"} */ (type)]);

const Player = schema({ x: position(), y: position(), vx: velocity(), vy: velocity(), facing: t.int8(), hp: t.uint8() }, "Player");
const Item = schema({ x: position(), y: position() }, "Item");
const State = schema({ players: t.array(Player), items: t.array(Item) }, "State");

const state = new State();
state.players.push(...updates[0].players.map((player) => new Player(player)));
state.items.push(...updates[0].items.map((item) => new Item(item)));
const encoder = new Encoder(state);
encoder.encodeAll();
encoder.discardChanges();

let bytes = 0;
for (const { players, items } of updates.slice(1)) {
  players.forEach((player, i) => Object.assign(state.players[i], player));
  items.forEach((item, i) => Object.assign(state.items[i], item));
  bytes += encoder.encode().length;
  encoder.discardChanges();
}
console.log(bytes / (updates.length - 1));
