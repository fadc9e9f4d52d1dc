import { Spline, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NodeDetails } from '../../../shared/views/inspector/details.ts';
import { commandItems } from '../../app/commands.ts';
import { CommandButton, selectLink, useUi } from '../../app/index.ts';
import { Offered } from '../../app/offered.tsx';
import { applyIntent } from '../authoring/apply.ts';
import { ErrorText, IconButton, Section, useAction } from '../../ui/index.ts';
import { KIND_ICONS } from '../../ui/kind-icon.tsx';
import { ElementList } from './element-list.tsx';
import { useNotation } from '../../ui/notation.ts';

const SUPPORT_COMMANDS = {
  goal: [
    'edit.addGoal',
    'edit.addStrategy',
    'edit.addSolution',
    'edit.addAwayGoal',
    'modules.cite',
    'modules.citeFile',
    'modules.supportByContract',
    'edit.linkExisting',
    'edit.addOutline',
    'patterns.apply',
  ],
  strategy: [
    'edit.addGoal',
    'edit.addSideClaim',
    'edit.addAwayGoal',
    'modules.citeFile',
    'edit.linkExisting',
    'edit.addOutline',
  ],
};
const CONTEXT_COMMANDS = [
  'edit.addContext',
  'edit.addAssumption',
  'edit.addJustification',
  'glossary.addContext',
  'modules.cite',
  'edit.linkExisting',
];

export function Relations({ node }: { node: NodeDetails }): ReactNode {
  const canEdit = useUi((ui) => ui.canEdit);
  const { id, kind, support, context, inherited, parents, citedBy } = node;
  const incorporating = useNotation() === 'cae' && kind === 'strategy' ? ['edit.addSolution'] : [];
  const isParent = kind === 'goal' || kind === 'strategy';
  const takesSupport = isParent && (support.total > 0 || (!node.contracts && (!node.away || node.away.mayBeDeveloped)));
  const isUsed = parents.total + citedBy.total + node.assures.length + node.challenges.length > 0;
  return (
    <>
      {takesSupport && (
        <Offered
          order={10}
          entry={{
            label: 'Support',
            icon: KIND_ICONS.goal,
            items: commandItems([...SUPPORT_COMMANDS[kind], ...incorporating]),
          }}
        />
      )}
      {isParent && (
        <Offered
          order={20}
          entry={{ label: 'Context', icon: KIND_ICONS.context, items: commandItems(CONTEXT_COMMANDS) }}
        />
      )}
      {support.total > 0 && (
        <Section title="Supported by">
          <Links list={support} ends={(child) => ({ from: id, to: child })} />
        </Section>
      )}
      {context.total + inherited.total > 0 && (
        <Section title="Context">
          <Links list={context} ends={(child) => ({ from: id, to: child })} />
          {inherited.total > 0 && (
            <div>
              <h4 className="muted small">Inherited</h4>
              <ElementList list={inherited} note={({ from }) => `from ${from}`} />
            </div>
          )}
        </Section>
      )}
      {isUsed && (
        <Section
          title="Used in"
          action={
            canEdit && (
              <>
                <CommandButton size="small" command="edit.moveUnder" />
                <CommandButton size="small" command="edit.link" />
              </>
            )
          }
        >
          <Links list={parents} ends={(parent) => ({ from: parent, to: id })} />
          <ElementList list={citedBy} />
          <ElementList list={node.challenges.map(({ anchor }) => anchor)} note={() => 'challenges it'} />
          <ElementList list={node.assures} note={({ point }) => `confidence for ${point}`} />
        </Section>
      )}
    </>
  );
}

function Links({
  list,
  ends,
}: {
  list: NodeDetails['parents'];
  ends: (other: string) => { from: string; to: string };
}): ReactNode {
  const canEdit = useUi((ui) => ui.canEdit);
  const cut = useAction(({ from, to }: { from: string; to: string }) => applyIntent(['unlink', to, from]));
  return (
    <>
      <ElementList
        list={list}
        actions={({ id, label, relationship }) => (
          <>
            {relationship && (
              <IconButton
                size="small"
                icon={Spline}
                label={`Select the link with ${label}`}
                onClick={() => selectLink({ id: relationship, ...ends(id) })}
              />
            )}
            {canEdit && (
              <IconButton size="small" icon={Unlink} label={`Unlink ${label}`} onClick={() => cut.run(ends(id))} />
            )}
          </>
        )}
      />
      <ErrorText error={cut.error} />
    </>
  );
}
