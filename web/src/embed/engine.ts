// The engine, fetched when it is first asked something. It runs in a hidden frame from the script's
// own folder, which needs no header from that host, as fetching it from another origin would.

import type { Line } from '../board/model';
import type { Answer } from '../contract';

export type EngineQuestion = Line & { move?: string };
export type EngineReply = { judgement: Answer<'page judge'> } | { error: string };

/** After the frame has loaded, or failed to. */
const GREETING_MILLISECONDS = 5000;

// A module has no `currentScript`.
const script = (document.currentScript ??
  document.querySelector('script[src*="embed.js"]')) as HTMLScriptElement | null;

let opening: Promise<HTMLIFrameElement> | undefined;
/** Questions go one at a time, so that those of a reader who has stepped on are never sent. */
let lastAsked: Promise<unknown> = Promise.resolve();

function exchange<Reply>(frame: HTMLIFrameElement, question?: EngineQuestion): Promise<Reply> {
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(question, '*', [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Reply>) => {
      port1.close();
      resolve(data);
    };
  });
}

function openFrame(): Promise<HTMLIFrameElement> {
  const frame = document.createElement('iframe');
  frame.title = 'The engine for the checkers boards';
  frame.style.setProperty('display', 'none', 'important');
  frame.src = new URL('embed-engine.html', script?.src ?? location.href).href;
  document.body.append(frame);
  return new Promise((resolve, reject) => {
    frame.onload = () => {
      const timer = setTimeout(() => {
        frame.remove();
        opening = undefined;
        reject(new Error(`The engine could not be loaded from ${frame.src}.`));
      }, GREETING_MILLISECONDS);
      void exchange(frame).then(() => {
        clearTimeout(timer);
        resolve(frame);
      });
    };
  });
}

/** The best move and, if `move` is given, a grade for it. */
export async function askEngine(
  line: Line,
  signal: AbortSignal,
  move?: string,
): Promise<Answer<'page judge'>> {
  const asked = lastAsked.then(async () => {
    // A page that swaps its own body takes the frame with it.
    if (opening && !(await opening).isConnected) opening = undefined;
    const frame = await (opening ??= openFrame());
    signal.throwIfAborted();
    return exchange<EngineReply>(frame, { ...line, move });
  });
  lastAsked = asked.catch(() => undefined);
  const reply = await asked;
  signal.throwIfAborted();
  if ('error' in reply) throw new Error(reply.error);
  return reply.judgement;
}
