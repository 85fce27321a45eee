// A bundle of its own, so that the library is fetched only when a QR code is asked for.

import { generate } from 'lean-qr';

export function drawQrCode(text: string, canvas: HTMLCanvasElement): void {
  generate(text).toCanvas(canvas, { on: [0, 0, 0], off: [255, 255, 255] });
}
