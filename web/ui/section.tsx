import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** A titled block of the inspector. */
export function Section({ title, action, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <div className="section-header">
        <h3 className="grow">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}
