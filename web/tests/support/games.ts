import type { Visitor } from './visitor';

export const START = 'B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12';

export const CANALEJAS = `[Black "Ann"] [White "Bea"] [Result "0-1"] [GameType "23"]
1. 11-16 23-18 2. 16-20 24-19 3. 8-11 19-15 4. 10x19 18-14 5. 9x18 22x8 6. 4x11 27-24 7. 20x27 31x8 0-1`;

/** Puts a game or a position on the analysis board. */
export async function paste(visitor: Visitor, text: string): Promise<void> {
  await visitor.press('File', 'Open or paste');
  await visitor.fill('Or paste PDN, a FEN or a chart', text);
  await visitor.press('Open');
}

export async function saveAs(visitor: Visitor, name: string): Promise<void> {
  await visitor.press('File', 'Save');
  await visitor.fill('Name', name);
  await visitor.press('Save');
}

export async function addNote(visitor: Visitor, note: string): Promise<void> {
  await visitor.press('Note');
  await visitor.fill('Comment', note);
  await visitor.press('Keep the note');
}

/** Short searches of a fixed size, which give the same answers on every machine. */
export async function hurry(visitor: Visitor): Promise<void> {
  await visitor.press(visitor.page.locator('.profile'), 'Quick');
}

/** Each has a man and two kings a side, and is too long for the search to settle. */
export const SIX_PIECES = { won: 'B:WK11,K22,27:B4,K6,K12', drawn: 'B:WK31,K32,21:BK2,K4,12' };
