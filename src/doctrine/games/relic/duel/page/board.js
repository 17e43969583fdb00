// The live board, drawn with the replay viewer's pictures.
import * as sprites from "../painter/sprites.js";

const TEAMS = {
  blue: { colour: "#56b9ff", dark: "#17538a" },
  red: { colour: "#ff5d6c", dark: "#7d1d28" },
};
const BUFFS = { dash_pack: sprites.dashPack, big_heal: sprites.bigHeal };
const COLUMNS = "ABCDEFGHI";

export function drawBoard(canvas, board) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / board.size;
  function draw(tile, sprite, ...more) {
    const [x, y] = [COLUMNS.indexOf(tile[0]) + 0.5, tile[1] - 0.5];
    context.setTransform(scale, 0, 0, scale, x * scale, y * scale);
    sprite(context, ...more);
  }
  function label(_, text, x, y) {
    context.scale(1 / scale, 1 / scale);
    [context.font, context.fillStyle] = [`700 ${scale / 5}px system-ui, sans-serif`, "#dfe5f0"];
    context.fillText(text, x * scale, y * scale);
  }
  function carried() {
    context.transform(0.75, 0, 0, 0.75, -0.28, -0.26);
    sprites.relic(context);
  }

  for (let x = 0; x < board.size; x++)
    for (let y = 0; y < board.size; y++) draw(COLUMNS[x] + (y + 1), sprites.floor, (x + y) % 2);
  for (const side in TEAMS)
    for (const tile of board.bases[side]) draw(tile, sprites.base, TEAMS[side]);
  for (const tile of board.bushes) draw(tile, sprites.bush);
  for (const tile of board.fire) draw(tile, sprites.fire);
  for (const tile of board.walls) draw(tile, sprites.wall);
  for (const { coord, owner } of board.traps) draw(coord, sprites.trap, TEAMS[owner]);
  for (const { coord, type } of board.buffs) draw(coord, BUFFS[type]);
  for (const { side, position, stunned, carrying_relic: carries } of Object.values(board.players)) {
    if (position === null) continue; // hidden in a bush
    draw(position, sprites.fighter, TEAMS[side], stunned);
    if (carries) draw(position, carried);
  }
  if (board.relic.position) draw(board.relic.position, sprites.relic);
  for (let n = 0; n < board.size; n++) {
    draw(`${COLUMNS[n]}1`, label, COLUMNS[n], 0.3, -0.3);
    draw(`A${n + 1}`, label, n + 1, -0.45, 0.44);
  }
}
