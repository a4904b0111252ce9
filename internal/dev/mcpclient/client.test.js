// Drives `siftdiff mcp` with the protocol's official TypeScript client. SIFTDIFF is the path of the command.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import test from 'node:test'

import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

test('the official client lists the tools, calls each, and goes on after a bad call', async (t) => {
  const dir = mkdtempSync(join(tmpdir(), 'siftdiff-'))
  t.after(() => rmSync(dir, { recursive: true }))
  const git = (...args) => execFileSync('git', ['-C', dir, '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args])
  git('init', '-q')
  writeFileSync(join(dir, 'a.py'), 'x = 1\n')
  git('add', '.')
  git('commit', '-qm', 'one')
  writeFileSync(join(dir, 'a.py'), 'x = 2\n')

  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.env.SIFTDIFF, args: ['mcp', '-C', dir] }))
  t.after(() => client.close())
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text

  const { tools } = await client.listTools()
  assert.deepEqual(tools.map((tool) => tool.name), ['diff', 'filter_comments', 'hidden', 'interdiff', 'uses'])
  assert.ok(tools.every((tool) => tool.annotations.readOnlyHint))

  assert.equal((await client.callTool({ name: 'diff', arguments: { revisions: '--help' } })).isError, true)
  assert.equal(await call('diff'), '## a.py\n@@\n1-x = 1\n1+x = 2\n')
  assert.match(await call('hidden', {}), /nothing was folded/)
  assert.match(await call('uses', {}), /no unchanged use/)
  assert.match(await call('interdiff', { first: 'HEAD..HEAD', second: 'HEAD..HEAD' }), /no changes/)
  assert.equal(JSON.parse(await call('filter_comments', { comments: [{ path: 'a.py', start: 1 }] })).kept.length, 1)
})
