// What OpenAI's API refuses, as far as Casewright's requests can reach it. Each rule throws the API's own kind of error.

export class ApiRefusal extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

const refuse = (code, message) => {
  throw new ApiRefusal(400, code, message);
};

const COMMON_FIELDS = ['model', 'temperature', 'service_tier', 'store', 'prompt_cache_key', 'prompt_cache_options'];
const FIELDS = {
  responses: [...COMMON_FIELDS, 'input', 'instructions', 'text', 'reasoning', 'max_output_tokens'],
  chat: [
    ...COMMON_FIELDS,
    'messages',
    'response_format',
    'reasoning_effort',
    'seed',
    'max_completion_tokens',
    'max_tokens',
  ],
};
const UNSUPPORTED_KEYWORDS = [
  'allOf',
  'oneOf',
  'not',
  'if',
  'patternProperties',
  'propertyNames',
  'prefixItems',
  'uniqueItems',
  'contains',
];

/** A reasoning model that takes cache breakpoints, and an older one that takes sampling instead. */
export const MODELS = {
  'gpt-5.6': { reasons: true, breakpoints: true },
  'gpt-4.1': { reasons: false, breakpoints: false },
};

function checkSchema(schema, path, depth) {
  const invalid = (why) => refuse('invalid_json_schema', `Invalid schema at ${path}: ${why}.`);
  if (depth > 10) invalid('more than 10 levels');
  for (const keyword of UNSUPPORTED_KEYWORDS) if (keyword in schema) invalid(`'${keyword}' is not permitted`);
  if (!('type' in schema || 'anyOf' in schema || '$ref' in schema)) invalid("a schema must have a 'type'");
  const properties = Object.entries(schema.properties ?? {});
  if ([schema.type].flat().includes('object')) {
    if (schema.additionalProperties !== false) invalid("'additionalProperties' must be false");
    for (const [name] of properties) if (!schema.required?.includes(name)) invalid(`'required' lacks '${name}'`);
  }
  for (const [name, inner] of properties) checkSchema(inner, `${path}.${name}`, depth + 1);
  for (const inner of [...(schema.anyOf ?? []), ...Object.values(schema.$defs ?? {})]) checkSchema(inner, path, depth);
  if (schema.items) checkSchema(schema.items, `${path}[]`, depth);
}

function checkFormat(format) {
  if (!/^[\w-]{1,64}$/.test(format.name ?? ''))
    refuse('invalid_value', 'The format needs a name of up to 64 characters.');
  if (format.schema?.type !== 'object') refuse('invalid_json_schema', "The schema must be of type 'object'.");
  if (format.strict) checkSchema(format.schema, 'root', 1);
}

/** The request in one shape for both APIs. */
export function readRequest(api, body) {
  const messages = body[api === 'responses' ? 'input' : 'messages'];
  if (!Array.isArray(messages) || messages.length === 0) refuse('missing_required_parameter', 'There is no input.');
  const partsOf = (role) =>
    messages
      .filter((message) => message.role === role)
      .flatMap(({ content }) => (typeof content === 'string' ? [{ text: content }] : content));
  const textOf = (role) =>
    partsOf(role)
      .map(({ text }) => text)
      .join('');
  const format = api === 'responses' ? body.text?.format : body.response_format?.json_schema;
  return { parts: partsOf('user'), prompt: textOf('user'), system: body.instructions ?? textOf('system'), format };
}

export function checkRequest({ api, body, parts, format }) {
  const unknown = Object.keys(body).find((field) => !FIELDS[api].includes(field));
  if (unknown) refuse('unknown_parameter', `Unknown parameter: '${unknown}'.`);
  if (!body.model) refuse('missing_required_parameter', 'There is no model.');
  const model = MODELS[body.model];
  if (!model) throw new ApiRefusal(404, 'model_not_found', `The model '${body.model}' does not exist.`);

  const breakpoints = parts.filter((part) => part.prompt_cache_breakpoint);
  const unsupported = [
    ...(model.reasons ? ['temperature', 'seed'] : ['reasoning', 'reasoning_effort']),
    ...(model.breakpoints ? [] : ['prompt_cache_options']),
  ].find((field) => field in body);
  if (unsupported) refuse('unsupported_parameter', `'${unsupported}' is not supported with this model.`);
  if (breakpoints.length > 0 && !model.breakpoints) refuse('unsupported_parameter', 'This model takes no breakpoints.');
  if (model.reasons && 'max_tokens' in body) refuse('unsupported_parameter', "Use 'max_completion_tokens'.");

  const partType = api === 'responses' ? 'input_text' : 'text';
  if (parts.some(({ type = partType }) => type !== partType)) refuse('invalid_value', `A part must be '${partType}'.`);
  if (body.temperature < 0 || body.temperature > 2) refuse('invalid_value', 'temperature is from 0 to 2.');
  if (body.prompt_cache_key?.length > 64) refuse('string_above_max_length', 'prompt_cache_key is too long.');
  if (![undefined, 'auto', 'default', 'flex', 'scale', 'priority'].includes(body.service_tier)) {
    refuse('invalid_value', `There is no service tier '${body.service_tier}'.`);
  }
  if (format) checkFormat(format);
}
