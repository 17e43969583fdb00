// The look of a placement game that brings no painter.
import { boardPainter } from "viewer/board_kit.js";

export default (scene) => boardPainter(scene);
