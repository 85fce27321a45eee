// A diagram as an image, from the `diagram` verb's SVG.

import type { Args } from '../contract';
import { askLast } from '../verbs';

/** Fourteen centimetres at 300 dots to the inch. */
const PNG_WIDTH = 1640;

export interface DiagramFiles {
  svg: File;
  png: File;
  /** For an `img`. */
  url: string;
}

async function rasterise(url: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const height = Math.round((PNG_WIDTH * image.naturalHeight) / image.naturalWidth);
  const canvas = Object.assign(document.createElement('canvas'), { width: PNG_WIDTH, height });
  canvas.getContext('2d')?.drawImage(image, 0, 0, PNG_WIDTH, height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error('This browser could not draw the picture.');
  return png;
}

export async function drawDiagram(
  args: Args<'diagram'>,
  signal: AbortSignal,
): Promise<DiagramFiles> {
  const { svg } = await askLast('diagram', args, { signal });
  const url = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return {
    svg: new File([svg], 'diagram.svg', { type: 'image/svg+xml' }),
    png: new File([await rasterise(url)], 'diagram.png', { type: 'image/png' }),
    url,
  };
}
