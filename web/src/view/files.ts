// Files into and out of the browser.

const URL_LIFE_MILLISECONDS = 60_000;

function temporaryUrl(content: Blob): string {
  const url = URL.createObjectURL(content);
  setTimeout(() => URL.revokeObjectURL(url), URL_LIFE_MILLISECONDS);
  return url;
}

export function download(name: string, content: Blob): void {
  Object.assign(document.createElement('a'), {
    href: temporaryUrl(content),
    download: name,
  }).click();
}

export function pickFile(): Promise<File> {
  document.querySelector('input[type=file]')?.remove();
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
  document.body.append(input);
  return new Promise((resolve, reject) => {
    input.oncancel = () => reject(new DOMException('No file was picked.', 'AbortError'));
    input.onchange = () => {
      if (input.files?.[0]) resolve(input.files[0]);
    };
    input.click();
  });
}

export function printHtml(html: string): void {
  document.querySelector('iframe')?.remove();
  const frame = Object.assign(document.createElement('iframe'), {
    className: 'unseen',
    title: 'Page to print',
    tabIndex: -1,
  });
  frame.setAttribute('aria-hidden', 'true');
  frame.onload = () => frame.contentWindow?.print();
  frame.src = temporaryUrl(new Blob([html], { type: 'text/html' }));
  document.body.append(frame);
}
