import { addContext, finding } from '../support/reviewing.ts';

// Sound messages of each kind, for the fuzzer to damage.

const span = { source: 'S1', start: 0, end: 5, quote: 'Doors' };
const unsupported = [{ text: 'Doors should be pleasant', reason: 'It cannot be checked', span }];
const proposal = (kind, more) => ({ version: 1, kind: `semantic.${kind}`, title: 'Doors', ...more });

export const PROPOSALS = [
  proposal('requirements', { requirements: [{ id: 'R1', statement: 'Doors lock', span }], unsupported }),
  proposal('query', {
    purpose: 'Lists the doors',
    query: 'PREFIX m: <urn:casewright:model:> SELECT ?id WHERE { ?id m:name ?n FILTER(?n != "D1") } LIMIT 10',
    expected: { form: 'select', columns: ['id'] },
  }),
  proposal('mapping', {
    modelRevision: 'A',
    mappings: [
      {
        ifc: { class: 'IfcDoor', pset: 'Pset_DoorCommon', property: 'FireRating' },
        ontology: { class: 'Door', property: 'rating' },
        confidence: 0.9,
        sources: [span],
      },
    ],
    unsupported,
  }),
  proposal('projection', { projections: [{ resource: 'D01', field: 'rating', policy: 'skip' }] }),
];

export const REVIEW_ANSWER = {
  reviewed_element_id: 'G17',
  findings: [finding('CL.2', 'secure and reliable', { proposed_operations: addContext('G17', 'The ward network') })],
};

export const OPERATIONS = [
  { type: 'CreateClaim', create_ref: '$a', text: 'The alarm is heard', translations: { ja: '警報が聞こえる' } },
  { type: 'AddSupportedBy', source: { ref: '$a' }, target: { id: 'S3' } },
  { type: 'CreateCounterSolution', create_ref: '$b', text: 'Ward survey' },
  { type: 'AddChallenge', source: { ref: '$b' }, target: { id: 'G9' }, element: { id: 'Sn6' } },
  { type: 'MoveUnder', source: { id: 'G5' }, target: { id: 'S3' } },
  { type: 'ReorderChild', source: { id: 'G10' }, target: { id: 'S3' }, new_value: '1' },
  { type: 'SetEvidenceAttribute', element: { id: 'Sn4' }, field: 'owner', new_value: 'Test laboratory' },
  { type: 'CreateTerm', create_ref: '$t', text: 'alarm', new_value: 'A sound that calls a nurse' },
  { type: 'RemoveElement', element: { id: 'G6' } },
];

export const FINDINGS = {
  format: 'casewright-findings',
  version: 1,
  case: { id: 'case', name: 'IP-200 infusion pump', hash: '0' },
  findings: [
    {
      ...{ id: 'finding-0123456789abcdef', thread: 'finding-0123456789abcdef', element: 'G3-pump', label: 'G3' },
      statement: 'The risk of overdose (H1) is tolerable.',
      ...{ author: 'Assessor', text: 'Tolerable to whom?', at: '2026-03-01T09:30:00.000Z' },
    },
  ],
};

export const AGENT_CALL = {
  type: 'call',
  id: 1,
  method: 'agentCall',
  params: { projectId: 'p', call: { sessionId: 's', clientLabel: 'Agent', tool: 'get_element', args: { id: 'G1' } } },
};
