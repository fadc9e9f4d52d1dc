import { Network } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { useUi } from '../../app/index.ts';
import { Button, EmptyState, ErrorText } from '../../ui/index.ts';
import { useCase } from '../../worker-link/index.ts';
import { actionsOf } from './actions.ts';
import { attach } from './attach.ts';
import { Breadcrumbs } from './breadcrumbs.tsx';
import './canvas.css';
import { Controls } from './controls.tsx';
import { Diagram } from './diagram.tsx';
import { FigureBar } from './figure-bar.tsx';
import { openingFigure } from './figures.ts';
import type { Arrange } from './layout.ts';
import { Minimap } from './minimap.tsx';
import { MoveHint } from './move-hint.tsx';
import './panels.css';
import { Signposts } from './signposts.tsx';
import { Stage, type CanvasEdits } from './stage.ts';
import { TextBox } from './text-box.tsx';
import { Tooltip } from './tooltip.tsx';
import { InlineEditor } from './inline-editor.ts';
import { usePicture } from './use-picture.ts';

interface CanvasProps {
  /** Without these the canvas is read-only. */
  edits?: CanvasEdits;
  /** Without this it keeps the tidy layout, and needs no worker. */
  arrange?: Arrange;
}

function NoArgument({ addGoal }: { addGoal: () => void }): ReactNode {
  const canEdit = useUi((ui) => ui.canEdit);
  const action = canEdit && (
    <Button variant="primary" onClick={addGoal}>
      Add the top goal
    </Button>
  );
  return (
    <EmptyState icon={Network} title="This case has no argument yet" action={action}>
      {canEdit && 'Start with the claim that the whole case is to support.'}
    </EmptyState>
  );
}

/** The GSN diagram of the open case. It reads only through the case reader, so the viewer can use it too. */
export function Canvas({ edits, arrange }: CanvasProps): ReactNode {
  const [stage] = useState(() => new Stage(edits, openingFigure()));
  const [editor] = useState(() => new InlineEditor(stage));
  const [actions] = useState(() => actionsOf(stage, editor));
  const surface = useCallback(
    (element: HTMLDivElement) => attach(stage, editor, actions, element),
    [stage, editor, actions],
  );
  const { picture, error, settled } = usePicture(stage, arrange);
  const { typing, moving, modules, marquee, presenting } = useStore(stage.state);
  const primary = useCase('languages', 'list').data?.primary;
  const language = useUi((ui) => ui.language) ?? primary;
  const figure = picture?.graph.figure;
  const boxes = picture?.scene.boxes.length;

  return (
    <div
      className="canvas"
      data-base={picture?.graph.base}
      data-layout={picture?.scene.layout}
      data-architecture={modules || undefined}
      data-presenting={presenting || undefined}
      data-boxes={boxes}
      data-settled={settled}
    >
      <div
        ref={surface}
        className="canvas-surface"
        role="application"
        aria-label={picture?.graph.nodes[0]?.cae ? 'CAE diagram' : 'GSN diagram'}
        aria-description={
          presenting
            ? 'Arrow keys turn to the next and the previous figure. Escape ends the presentation.'
            : `Arrow keys move between elements. ${figure ? 'Page Down turns to the next figure, and W shows the whole diagram.' : 'Space folds a branch.'}`
        }
        lang={language}
        tabIndex={0}
        data-diagram-keys
      >
        {picture && <Diagram stage={stage} picture={picture} />}
      </div>
      {marquee && (
        <div
          className="canvas-marquee"
          style={{ left: marquee.x, top: marquee.y, width: marquee.width, height: marquee.height }}
        />
      )}
      <div className="canvas-message">
        <ErrorText error={error} />
        {boxes === 0 && !typing && <NoArgument addGoal={() => editor.addWith('edit.addGoal')} />}
      </div>
      {picture && !moving && <Signposts stage={stage} scene={picture.scene} />}
      {figure ? <FigureBar stage={stage} figure={figure} /> : !modules && <Breadcrumbs showWhole={actions.showWhole} />}
      <Controls
        actions={actions}
        viewport={stage.viewport}
        figure={figure}
        presenting={presenting}
        modules={modules || (picture?.graph.moduleCount ?? 0) > 1 ? modules : undefined}
      />
      {picture && boxes !== 0 && !figure && <Minimap scene={picture.scene} viewport={stage.viewport} />}
      {moving && <MoveHint stage={stage} moving={moving} />}
      {typing && <TextBox key={typing.serial} stage={stage} editor={editor} typing={typing} />}
      <Tooltip stage={stage} />
    </div>
  );
}
