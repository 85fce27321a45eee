// The dialogs by which a link leaves the phone, or comes in by hand.

import { offerToSend } from '../shell/send_link';
import { openDialog, thenClose } from '../view/dialog';
import { Form, Submit, TextField } from '../view/widgets';
import { friendsName, linkOf, markSent, openLink, type FriendGame } from './friend';

export async function askHowToSend(game: FriendGame): Promise<void> {
  const { result, moves } = game.view;
  offerToSend({
    link: await linkOf(game),
    subject: result ? 'Game over' : moves.length < 2 ? 'A game of checkers' : 'Your move',
    to: friendsName(game),
    onSent: () => markSent(game),
  });
}

export function askForLink(): void {
  openDialog('Paste a link', () => (
    <Form onSubmit={(field) => thenClose(() => openLink(field('link')))}>
      <TextField label="Your friend's link or message" name="link" required />
      <Submit>Open it</Submit>
    </Form>
  ));
}
