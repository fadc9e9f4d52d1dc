import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BIN_FILE } from './bin.ts';

/** The MCP SDK's client on a real `casewright mcp`. `call` gives a tool's JSON, with `isError` added when it failed. */
export async function startMcpClient(home, { args = [], name = 'Test agent', bin = BIN_FILE } = {}) {
  const client = new Client({ name, version: '1.0' });
  const env = { CASEWRIGHT_HOME: home };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp', ...args], env }));

  async function call(tool, toolArguments = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: toolArguments });
    const { text } = content[0];
    if (!isError) return JSON.parse(text);
    return { ...(text.startsWith('{') ? JSON.parse(text) : { error: text }), isError };
  }

  return { client, call, close: () => client.close() };
}
