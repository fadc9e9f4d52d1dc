import { Component, Suspense, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { ErrorText, messageOf } from './feedback.tsx';

/** Waits for a lazily loaded part, and keeps its failure from taking the rest of the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      <div className="row pad">
        <ErrorText error={`This part could not be shown: ${this.state.error}`} />
        <Button size="small" onClick={() => this.setState({ error: undefined })}>
          Try again
        </Button>
      </div>
    );
  }
}
