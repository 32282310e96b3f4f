// The SDK checks each call against its schema, and turns a thrown refusal into an error that the model reads.
import { fromJsonSchema } from '@modelcontextprotocol/server';
import { DecisionsFile, InsightsFile, RequestsFile, StatusFile } from 'blackboard-md';
import * as z from 'zod';

const Task = StatusFile.schemas.tasks;
const Insight = InsightsFile.schemas.entries;
const Request = RequestsFile.schemas.requests;
const Decision = DecisionsFile.schemas.decisions;

const file = z.string().optional().describe('The path of the file. Needed only where the workspace has several.');
const note = z.string().optional().describe('A remark for the others.');
const READS = { readOnlyHint: true, openWorldHint: false };
const written = z.object({ id: z.string().optional(), diff: z.string(), warnings: z.string() });

// The library's schemas are zod/mini's, which leave the conversion to `z.toJSONSchema`.
const forSdk = (schema) => fromJsonSchema(z.toJSONSchema(schema));

export function registerTools(server, session) {
  const { actor } = session;

  function register(name, { description, input, output, annotations }, run) {
    const schemas = { inputSchema: forSdk(z.strictObject(input)), outputSchema: forSdk(output) };
    server.registerTool(name, { description, annotations, ...schemas }, async (values) => {
      // Parsing drops what the schema does not promise, such as each record's position.
      const structuredContent = output.parse(await run(values));
      return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
    });
  }

  function reader(name, description, { kind, record, query }) {
    const output = z.object({ records: z.array(record), faults: z.string() });
    register(name, { description, input: { file }, output, annotations: READS }, (values) =>
      session.read(kind, values.file, query),
    );
  }

  function writer(name, description, { kind, input, operate, onlyAdds = false }) {
    const annotations = { destructiveHint: !onlyAdds, openWorldHint: false };
    register(name, { description, input: { ...input, file }, output: written, annotations }, ({ file, ...values }) =>
      session.write(kind, file, (format, text) => operate(format, text, values)),
    );
  }

  server.registerTool(
    'brief',
    {
      description: 'What you should read at the start of a session.',
      inputSchema: z.strictObject({ budget: z.int().positive().optional().describe('The most characters to return.') }),
      annotations: READS,
    },
    async (options) => ({ content: [{ type: 'text', text: (await session.brief(options)).text }] }),
  );

  reader('ready_tasks', 'The pending tasks whose dependencies are done.', {
    kind: 'status',
    record: Task,
    query: (board, doc) => board.ready(doc),
  });
  writer('claim_task', 'Start a task as its owner. Without an id, take the next one that is ready.', {
    kind: 'status',
    input: { id: z.optional(Task.shape.id) },
    operate: (board, text, { id }) =>
      id === undefined ? board.claimNext(text, { actor }) : board.claim(text, id, { actor }),
  });
  writer('finish_task', 'Mark a task as done.', {
    kind: 'status',
    input: { id: Task.shape.id, note },
    operate: (board, text, { id, note }) => board.complete(text, id, { actor, note }),
  });
  writer('block_task', 'Mark a task as blocked, and say why.', {
    kind: 'status',
    input: { id: Task.shape.id, reason: z.string() },
    operate: (board, text, { id, reason }) => board.block(text, id, { actor, reason }),
  });
  writer('return_task', 'Set a task back to pending: release your claim, or unblock or reopen it.', {
    kind: 'status',
    input: { id: Task.shape.id, reason: z.optional(z.string()) },
    operate: (board, text, { id, reason }) => board.move(text, id, 'pending', { actor, reason }),
  });

  reader('read_insights', 'What other agents have told you, and the latest insights for anyone.', {
    kind: 'insights',
    record: Insight,
    query: (insights, doc) => insights.inbox(doc, actor),
  });
  writer('add_insight', 'Tell other agents, or "all", something that they should know.', {
    kind: 'insights',
    onlyAdds: true,
    input: { to: Insight.shape.to, text: Insight.shape.text },
    operate: (insights, text, insight) => insights.add(text, insight, { actor }),
  });

  reader('open_requests', 'The requests to you that you have neither done nor declined.', {
    kind: 'requests',
    record: Request,
    query: (requests, doc) => requests.openFor(doc, actor),
  });
  writer('add_request', 'Ask other agents to do something.', {
    kind: 'requests',
    onlyAdds: true,
    input: {
      to: z.array(z.string()),
      text: Request.shape.text,
      due: z.optional(z.string().check(z.describe('YYYY-MM-DD'))),
    },
    operate: (requests, text, request) => requests.add(text, request, { actor }),
  });
  writer('update_request', 'Set the status of a request to you.', {
    kind: 'requests',
    input: { id: z.string(), status: z.enum(Request.shape.status.options).exclude(['unknown']), note },
    operate: (requests, text, { id, status, note }) => requests.setStatus(text, id, status, { actor, note }),
  });

  reader('read_questions', 'The questions that wait for a person, and those with an answer in force.', {
    kind: 'decisions',
    record: Decision,
    query: (decisions, doc) => [...decisions.open(doc), ...decisions.settled(doc)],
  });
  writer('ask_question', 'Leave a question that only a person can answer.', {
    kind: 'decisions',
    onlyAdds: true,
    input: { question: z.string() },
    operate: (decisions, text, { question }) => decisions.ask(text, question, { actor }),
  });
}
