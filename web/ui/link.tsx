import type { ReactNode } from 'react';

export const isWebAddress = (href: string): boolean => /^https?:\/\//i.test(href) && URL.canParse(href);

/** Opens an http(s) address in a new tab. Any other address is shown as plain text. */
export function Link({ href, children = href }: { href: string; children?: ReactNode }): ReactNode {
  if (!isWebAddress(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
